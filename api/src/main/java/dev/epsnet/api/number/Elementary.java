package dev.epsnet.api.number;

import java.util.function.DoubleUnaryOperator;

/**
 * The elementary functions of intervals. They trust {@link Math} to keep its documented error bounds, at most 2.5
 * units in the last place, and allow more than twice that.
 */
public final class Elementary {
    /** The error allowed to a function of {@link Math}, in units in the last place. */
    public static final int ULPS_ALLOWED = 6;

    private static final Interval HALF_PI = Interval.PI.times(0.5);
    private static final Interval TWO_PI = Interval.PI.times(2);

    private Elementary() {}

    public static Interval exp(Interval x) {
        return increasing(Math::exp, x).intersect(Interval.NON_NEGATIVE);
    }

    public static Interval log(Interval x) {
        return increasing(Math::log, x.intersect(Interval.NON_NEGATIVE));
    }

    public static Interval log10(Interval x) {
        return increasing(Math::log10, x.intersect(Interval.NON_NEGATIVE));
    }

    /** A negative base has only whole powers. */
    public static Interval pow(Interval base, Interval exponent) {
        if (exponent.isInteger()) {
            return base.pow((int) exponent.low());
        }
        Interval ofPositive = exp(log(base).times(exponent));
        if (base.low() < 0 && Math.ceil(exponent.low()) <= exponent.high()) {
            Interval size = exp(log(base.abs()).times(exponent));
            return size.hull(size.negate());
        }
        return ofPositive;
    }

    public static Interval sin(Interval x) {
        return wave(Math::sin, x, HALF_PI);
    }

    public static Interval cos(Interval x) {
        return wave(Math::cos, x, Interval.ZERO);
    }

    public static Interval tan(Interval x) {
        return mayMeet(x, HALF_PI, Interval.PI) ? Interval.ALL : increasing(Math::tan, x);
    }

    public static Interval asin(Interval x) {
        return increasing(Math::asin, x.intersect(Interval.UNIT));
    }

    public static Interval acos(Interval x) {
        return increasing(value -> Math.acos(-value), x.negate().intersect(Interval.UNIT))
                .intersect(Interval.NON_NEGATIVE);
    }

    public static Interval atan(Interval x) {
        return increasing(Math::atan, x);
    }

    public static Interval sinh(Interval x) {
        return increasing(Math::sinh, x);
    }

    public static Interval cosh(Interval x) {
        return increasing(Math::cosh, x.abs());
    }

    public static Interval tanh(Interval x) {
        return increasing(Math::tanh, x).intersect(Interval.UNIT);
    }

    private static Interval wave(DoubleUnaryOperator function, Interval x, Interval crest) {
        if (!x.isBounded()) {
            return x.isEmpty() ? x : Interval.UNIT;
        }
        double first = function.applyAsDouble(x.low());
        double last = x.isPoint() ? first : function.applyAsDouble(x.high());
        boolean trough = !x.isPoint() && mayMeet(x, crest.plus(Interval.PI), TWO_PI);
        boolean peak = !x.isPoint() && mayMeet(x, crest, TWO_PI);
        return new Interval(trough ? -1 : below(Math.min(first, last)), peak ? 1 : above(Math.max(first, last)))
                .intersect(Interval.UNIT);
    }

    /** False only if x holds no {@code offset + k * period} with k whole. */
    private static boolean mayMeet(Interval x, Interval offset, Interval period) {
        Interval turns = x.minus(offset).dividedBy(period);
        return Math.ceil(turns.low()) <= turns.high();
    }

    private static Interval increasing(DoubleUnaryOperator function, Interval x) {
        double first = function.applyAsDouble(x.low());
        return new Interval(below(first), above(x.isPoint() ? first : function.applyAsDouble(x.high())));
    }

    /** Encloses a function that rises or falls throughout {@code x}, and is computed to that many units in the last place. */
    public static Interval monotone(DoubleUnaryOperator function, int ulps, Interval x) {
        double first = function.applyAsDouble(x.low());
        double last = x.isPoint() ? first : function.applyAsDouble(x.high());
        return new Interval(-above(-Math.min(first, last), ulps), above(Math.max(first, last), ulps));
    }

    private static double above(double value) {
        return above(value, ULPS_ALLOWED);
    }

    private static double above(double value, int ulps) {
        double finite = Math.max(value, -Double.MAX_VALUE);
        return finite + ulps * Math.ulp(finite);
    }

    private static double below(double value) {
        return -above(-value);
    }
}
