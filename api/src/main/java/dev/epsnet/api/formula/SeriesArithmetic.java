package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;

/**
 * The formula language on the first {@code count} Taylor coefficients in one variable. Each holds at every point of an
 * interval. A constant has only the first, and what may not be smooth has no bound on the others. Values that are known
 * exactly, such as sin 0, stay exact, so a coefficient of exactly zero proves that a derivative vanishes.
 */
record SeriesArithmetic(int count) implements Arithmetic<Interval[]> {
    private static final Interval MINUS_ONE = Interval.of(-1);

    /** Two or more coefficients of a program of one input at {@code x}, in a variable whose unit is {@code scale}. */
    static Interval[] expand(Program function, Interval x, double scale, int count) {
        SeriesArithmetic arithmetic = new SeriesArithmetic(count);
        Interval[] variable = arithmetic.padded(x, Interval.of(scale));
        return arithmetic.padded(
                function.evaluate(arithmetic, List.<Interval[]>of(variable)).get(0));
    }

    /** The series that starts so, and goes on with zeros. */
    Interval[] padded(Interval... first) {
        Interval[] terms = Arrays.copyOf(first, count);
        Arrays.fill(terms, first.length, count, Interval.ZERO);
        return terms;
    }

    @Override
    public Interval[] constant(Interval enclosure) {
        return new Interval[] {enclosure};
    }

    @Override
    public Interval[] apply(Operator operator, Interval[] left, Interval[] right) {
        Interval value = operator.apply(left[0], right[0]);
        if (left.length == 1 && right.length == 1) {
            return constant(value);
        }
        if (isRough(left) || isRough(right) || !operator.isDefinedOn(left[0], right[0])) {
            return rough(value);
        }
        if (operator.isSmoothFunction()) {
            return composed(operator.sharpCoefficients(left[0], count), left);
        }
        Interval[] terms = switch (operator) {
            case MULTIPLY -> product(left, right);
            case DIVIDE -> product(left, power(right, MINUS_ONE));
            case POWER -> right.length == 1 ? power(left, right[0]) : variablePower(left, right);
            case ADD, SUBTRACT, NEGATE, ABS, MIN, MAX -> piecewiseLinear(operator, left, right);
            default -> rough(value);
        };
        terms[0] = isRough(terms) ? value : value.intersect(terms[0]);
        return terms;
    }

    @Override
    public Interval[] call(CalledFunction function, List<Interval[]> arguments) {
        Interval[] first = arguments.get(0);
        return arguments.size() > 1 || isRough(first)
                ? rough(function.over(arguments.stream().map(terms -> terms[0]).toList()))
                : composed(function.coefficients(first[0], count), padded(first));
    }

    private static boolean isRough(Interval[] terms) {
        return terms.length > 1 && !terms[1].isBounded();
    }

    private Interval[] rough(Interval value) {
        Interval[] terms = new Interval[count];
        Arrays.fill(terms, Interval.ALL);
        terms[0] = value;
        return terms;
    }

    private Interval[] piecewiseLinear(Operator operator, Interval[] left, Interval[] right) {
        Interval inLeft = operator.slopeInLeft(left[0], right[0]);
        Interval inRight = operator.slopeInRight(left[0], right[0]);
        Interval[] terms = rough(Interval.ALL);
        if (inLeft.isPoint() && inRight.isPoint()) {
            Interval[] first = padded(left);
            Interval[] second = padded(right);
            for (int k = 1; k < count; k++) {
                terms[k] = first[k].times(inLeft).plus(second[k].times(inRight));
            }
        }
        return terms;
    }

    private Interval[] product(Interval[] left, Interval[] right) {
        if (isRough(left) || isRough(right)) {
            return rough(left[0].times(right[0]));
        }
        Interval[] terms = padded();
        for (int i = 0; i < left.length; i++) {
            int partners = left[i].equals(Interval.ZERO) ? 0 : Math.min(right.length, count - i);
            for (int j = 0; j < partners; j++) {
                terms[i + j] = terms[i + j].plus(left[i].times(right[j]));
            }
        }
        return terms;
    }

    private Interval[] power(Interval[] base, Interval exponent) {
        Interval[] outer =
                padded(base[0].equals(Interval.ONE) ? Interval.ONE : Operator.POWER.apply(base[0], exponent));
        if (exponent.isInteger()) {
            Interval binomial = Interval.ONE;
            for (int k = 1; k < count && exponent.low() != k - 1; k++) {
                binomial = binomial.times(exponent.plus(1 - k)).dividedBy(k);
                outer[k] = binomial.times(base[0].pow((int) exponent.low() - k));
            }
        } else {
            TaylorCoefficients.power(exponent).fill(outer, base[0]);
        }
        return base.length == 1 ? constant(outer[0]) : composed(outer, base);
    }

    private Interval[] variablePower(Interval[] base, Interval[] exponent) {
        if (!(base[0].low() > 0)) {
            return rough(Interval.ALL);
        }
        Interval[] logarithm = product(exponent, apply(Operator.LOG, base, base));
        return apply(Operator.EXP, logarithm, logarithm);
    }

    private Interval[] composed(Interval[] outer, Interval[] inner) {
        if (outer[0].isEmpty() || isRough(outer)) {
            return rough(outer[0]);
        }
        Interval[] offset = inner.clone();
        offset[0] = Interval.ZERO;
        Interval[] terms = padded(outer[0]);
        Interval[] power = offset;
        for (int k = 1; k < count; k++) {
            Interval weight = outer[k].isEmpty() ? Interval.ALL : outer[k];
            for (int i = k; i < count; i++) {
                terms[i] = terms[i].plus(weight.times(power[i]));
            }
            power = product(power, offset);
        }
        return terms;
    }
}
