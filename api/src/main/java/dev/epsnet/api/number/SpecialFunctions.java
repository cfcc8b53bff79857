package dev.epsnet.api.number;

/**
 * The functions that {@link Math} lacks, in floating point, each with a bound on its error. The comments count
 * roundings, relative errors of {@link Rounding#UNIT}, none of which is more than a unit in the last place. A call of
 * {@link Math} counts as 12, as in {@link Elementary}.
 */
public final class SpecialFunctions {
    /** In units in the last place. The argument of log1p carries at most 4 roundings, which it does not magnify. */
    public static final int INVERSE_HYPERBOLIC_ULPS = 24;

    /** The series comes to 24 roundings, and the continued fraction to 33. */
    public static final int ERF_ULPS = 48;

    /** Below 1 it is 1 - erf, which magnifies the series' 24 roundings by at most 5.4. */
    public static final int ERFC_ULPS = 160;

    /** Past this, asinh and acosh differ from log(2x) by less than a hundredth of a rounding. */
    private static final double LARGE = 0x1p28;

    /** Past this, erfc is below the smallest double. */
    private static final double UNDERFLOW = 28;

    /** Below 1, the terms after these come to less than 1e-20. */
    private static final int SERIES_TERMS = 22;

    private static final double ROOT_PI = Math.sqrt(Math.PI);

    private SpecialFunctions() {}

    public static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > LARGE ? logOfTwice(size) : Math.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))), x);
    }

    public static double acosh(double x) {
        double excess = x < 1 ? Double.NaN : x - 1;
        return x > LARGE ? logOfTwice(x) : Math.log1p(excess + Math.sqrt(excess * (excess + 2)));
    }

    public static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(Math.log1p(2 * size / (1 - size)) / 2, x);
    }

    private static double logOfTwice(double x) {
        return Math.log(x) + Math.log(2);
    }

    public static double erf(double x) {
        return Math.abs(x) < 1 ? series(x) : Math.copySign(1 - tail(Math.abs(x)), x);
    }

    public static double erfc(double x) {
        if (Math.abs(x) < 1) {
            return 1 - series(x);
        }
        return x > 0 ? tail(x) : 2 - tail(-x);
    }

    /**
     * erf x = (2x / √π) exp(-x²) Σ (2x²)^n / (2n + 1)!!, Abramowitz and Stegun 7.1.6. Each level of the nested sum
     * passes on little more than half of the error below it, so the sum carries under 6 roundings.
     */
    private static double series(double x) {
        double square = x * x;
        double sum = 1;
        for (int n = SERIES_TERMS; n > 0; n--) {
            sum = 1 + sum * (square / (n + 0.5));
        }
        return x * (2 / ROOT_PI * Math.exp(-square) * sum);
    }

    /** erfc x = exp(-x²) / (√π t(1)) for x of at least 1, with the part of x² that rounding drops put back. */
    private static double tail(double x) {
        if (!(x < UNDERFLOW)) {
            return Double.isNaN(x) ? x : 0;
        }
        double square = x * x;
        return Math.exp(-square) * ((1 - Math.fma(x, x, -square)) / (ROOT_PI * continuedFraction(x)));
    }

    /**
     * t(1), where t(k) = x + (k / 2) / t(k + 1), Abramowitz and Stegun 7.1.14. Every t is at least x, so starting from x
     * and from infinity brackets it. Level k adds two roundings and passes on at most k / (k + 2) of the error below
     * it, so each bracket carries at most 4. With their gap, that makes 14.
     */
    private static double continuedFraction(double x) {
        for (int depth = 12 + (int) (200 / (x * x)); ; depth *= 2) {
            double first = x;
            double second = Double.POSITIVE_INFINITY;
            for (int k = depth; k > 0; k--) {
                first = x + 0.5 * k / first;
                second = x + 0.5 * k / second;
            }
            if (Math.abs(first - second) <= 10 * Rounding.UNIT * first) {
                return first;
            }
        }
    }
}
