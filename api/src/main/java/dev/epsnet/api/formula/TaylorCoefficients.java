package dev.epsnet.api.formula;

import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.function.UnaryOperator;

/**
 * Recurrences for Taylor coefficients, each a derivative divided by its factorial. They hold at every point of an
 * interval; where the function is not smooth throughout it, the later ones are unbounded or empty.
 */
final class TaylorCoefficients {
    private TaylorCoefficients() {}

    /** A rule that fills in two or more coefficients at {@code x}, given the first. */
    interface Recurrence {
        void fill(Interval[] terms, Interval x);
    }

    /** For a function whose second derivative is {@code sign} times itself. */
    static Recurrence cycle(UnaryOperator<Interval> slope, int sign) {
        return (terms, x) -> {
            terms[1] = slope.apply(x);
            for (int k = 2; k < terms.length; k++) {
                terms[k] = terms[k - 2].dividedBy((double) sign * k * (k - 1));
            }
        };
    }

    /** From y' = 1 + sign y². */
    static Recurrence tangent(int sign) {
        return (terms, x) -> {
            terms[1] = terms[0].square().times(sign).plus(1);
            for (int k = 1; k + 1 < terms.length; k++) {
                Interval sum = Interval.ZERO;
                for (int i = 0; i <= k; i++) {
                    sum = sum.plus(terms[i].times(terms[k - i]));
                }
                terms[k + 1] = sum.dividedBy(sign * (k + 1.0));
            }
        };
    }

    /** From x y' = exponent y. */
    static Recurrence power(Interval exponent) {
        return (terms, x) -> {
            Interval inverse = x.contains(0) ? Interval.EMPTY : Interval.ONE.dividedBy(x);
            for (int k = 1; k < terms.length; k++) {
                terms[k] =
                        terms[k - 1].times(inverse).times(exponent.plus(1 - k)).dividedBy(k);
            }
        };
    }

    /** For a function whose derivative is 1 / (divisor (x + shift)). */
    static Recurrence logarithm(double shift, Interval divisor) {
        return (terms, x) ->
                integrate(terms, Operator.POWER.coefficients(x.plus(shift), Interval.of(-1), terms.length), divisor);
    }

    /** For a function whose derivative is y / divisor, where y = q^p and q = constant + sign x². From q y' = p q' y. */
    static Recurrence arc(int constant, int sign, double p, int divisor) {
        return (terms, x) -> {
            Interval q = x.square().times(sign).plus(constant);
            Interval[] y = new Interval[terms.length];
            y[0] = q.low() > 0 ? Elementary.pow(q, Interval.of(p)) : Interval.EMPTY;
            for (int k = 1; k < y.length; k++) {
                Interval sum = x.times(2 * (p - k + 1)).times(y[k - 1]);
                if (k > 1) {
                    sum = sum.plus(y[k - 2].times(2 * p - k + 2));
                }
                y[k] = sum.dividedBy(q.times((double) sign * k));
            }
            integrate(terms, y, Interval.of(divisor));
        };
    }

    /** For a function whose derivative is y / divisor, where y = exp(-x²). From y' = -2 x y. */
    static Recurrence gaussian(Interval divisor) {
        return (terms, x) -> {
            Interval[] y = new Interval[terms.length];
            y[0] = Elementary.exp(x.square().negate());
            for (int k = 1; k < y.length; k++) {
                y[k] = x.times(y[k - 1]).plus(k > 1 ? y[k - 2] : Interval.ZERO).dividedBy(-k / 2.0);
            }
            integrate(terms, y, divisor);
        };
    }

    /** For a function whose derivative is exp(x). */
    static void exponential(Interval[] terms, Interval x) {
        terms[1] = Elementary.exp(x);
        for (int k = 2; k < terms.length; k++) {
            terms[k] = terms[k - 1].dividedBy(k);
        }
    }

    private static void integrate(Interval[] terms, Interval[] derivative, Interval divisor) {
        for (int k = 1; k < terms.length; k++) {
            terms[k] = derivative[k - 1].dividedBy(divisor.times(k));
        }
    }
}
