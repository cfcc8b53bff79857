package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;

/**
 * The Taylor coefficients of the smooth functions, each a derivative divided by its factorial. They hold at every
 * point of an interval; where the function is not smooth throughout it, the later ones are unbounded or empty.
 */
final class TaylorCoefficients {
    private static final Interval LOG_TEN = Elementary.log(Interval.of(10));

    private TaylorCoefficients() {}

    /** The first {@code count} coefficients. {@code exponent} matters only to a power. */
    static Interval[] of(Operator function, Interval x, Interval exponent, int count) {
        Interval[] terms = new Interval[count];
        terms[0] = function.apply(x, exponent);
        switch (function) {
            case EXP -> cycle(terms, terms[0], 1);
            case SIN -> cycle(terms, Elementary.cos(x), -1);
            case COS -> cycle(terms, Elementary.sin(x).negate(), -1);
            case SINH -> cycle(terms, Elementary.cosh(x), 1);
            case COSH -> cycle(terms, Elementary.sinh(x), 1);
            case TAN -> tangent(terms, 1);
            case TANH -> tangent(terms, -1);
            case SQRT -> power(terms, x, Interval.of(0.5));
            case POWER -> power(terms, x, exponent);
            case LOG -> integrate(terms, of(Operator.POWER, x, Interval.of(-1), count), Interval.ONE);
            case LOG10 -> integrate(terms, of(Operator.POWER, x, Interval.of(-1), count), LOG_TEN);
            case ATAN -> integrate(terms, quadraticPower(x, 1, -1, count), Interval.ONE);
            case ASIN -> integrate(terms, quadraticPower(x, -1, -0.5, count), Interval.ONE);
            case ACOS -> integrate(terms, quadraticPower(x, -1, -0.5, count), Interval.of(-1));
            default -> throw new IllegalArgumentException(function + " is not a smooth function of one argument");
        }
        return terms;
    }

    /** For a function whose second derivative is {@code sign} times itself. */
    private static void cycle(Interval[] terms, Interval slope, int sign) {
        terms[1] = slope;
        for (int k = 2; k < terms.length; k++) {
            terms[k] = terms[k - 2].dividedBy((double) sign * k * (k - 1));
        }
    }

    /** From y' = 1 + sign y². */
    private static void tangent(Interval[] terms, int sign) {
        terms[1] = terms[0].square().times(sign).plus(1);
        for (int k = 1; k + 1 < terms.length; k++) {
            Interval sum = Interval.ZERO;
            for (int i = 0; i <= k; i++) {
                sum = sum.plus(terms[i].times(terms[k - i]));
            }
            terms[k + 1] = sum.dividedBy(sign * (k + 1.0));
        }
    }

    private static void power(Interval[] terms, Interval x, Interval exponent) {
        Interval inverse = x.contains(0) ? Interval.EMPTY : Interval.ONE.dividedBy(x);
        for (int k = 1; k < terms.length; k++) {
            terms[k] = terms[k - 1].times(inverse).times(exponent.plus(1 - k)).dividedBy(k);
        }
    }

    /** Those of y = q^p with q = 1 + sign x², from q y' = p q' y. */
    private static Interval[] quadraticPower(Interval x, int sign, double p, int count) {
        Interval q = x.square().times(sign).plus(1);
        Interval[] terms = new Interval[count];
        terms[0] = q.low() > 0 ? Elementary.pow(q, Interval.of(p)) : Interval.EMPTY;
        for (int k = 1; k < count; k++) {
            Interval sum = x.times(2 * (p - k + 1)).times(terms[k - 1]);
            if (k > 1) {
                sum = sum.plus(terms[k - 2].times(2 * p - k + 2));
            }
            terms[k] = sum.dividedBy(q.times((double) sign * k));
        }
        return terms;
    }

    private static void integrate(Interval[] terms, Interval[] derivative, Interval divisor) {
        for (int k = 1; k < terms.length; k++) {
            terms[k] = derivative[k - 1].dividedBy(divisor.times(k));
        }
    }
}
