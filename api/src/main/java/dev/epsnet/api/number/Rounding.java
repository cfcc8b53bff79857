package dev.epsnet.api.number;

/** Directed rounding on top of round-to-nearest. A result that is exact is left as it is. */
public final class Rounding {
    /** The largest relative error of one rounded operation. */
    public static final double UNIT = 0x1p-53;

    /** Below this the residual of a product may itself underflow, and so cannot tell the direction. */
    private static final double TINY = 0x1p-960;

    private Rounding() {}

    /** Bounds the error of that many operations on terms whose absolute values sum to {@code magnitude}. */
    public static double error(long operations, double magnitude) {
        return magnitude == 0 ? 0 : 1.01 * operations * UNIT * magnitude + Double.MIN_NORMAL;
    }

    /** Turns a non-negative bound that was itself computed in up to a million rounded operations into a safe one. */
    public static double inflate(double bound) {
        return bound * (1 + 0x1p-32);
    }

    public static double sumUp(double a, double b) {
        double sum = a + b;
        if (!Double.isFinite(sum)) {
            return sum < 0 && Double.isFinite(a) && Double.isFinite(b) ? -Double.MAX_VALUE : sum;
        }
        double residual = Math.abs(a) >= Math.abs(b) ? b - (sum - a) : a - (sum - b);
        return residual > 0 ? Math.nextUp(sum) : sum;
    }

    public static double sumDown(double a, double b) {
        return -sumUp(-a, -b);
    }

    /** Zero times infinity is zero, since an infinite end stands for large finite values. */
    public static double productUp(double a, double b) {
        if (a == 0 || b == 0) {
            return 0;
        }
        double product = a * b;
        if (Math.abs(product) < TINY) {
            return product == 0 && (a < 0) != (b < 0) ? 0 : Math.nextUp(product);
        }
        return Math.fma(a, b, -product) > 0 ? Math.nextUp(product) : product;
    }

    public static double productDown(double a, double b) {
        return -productUp(-a, b);
    }

    /** The divisor must not be negative; zero stands for small positive values. */
    static double quotientUp(double a, double divisor) {
        if (a == 0) {
            return 0;
        }
        if (divisor == 0) {
            return a * Double.POSITIVE_INFINITY;
        }
        double quotient = a / divisor;
        if (Math.abs(quotient) < TINY || Math.abs(a) < TINY) {
            return quotient == 0 && a < 0 ? 0 : Math.nextUp(quotient);
        }
        return Math.fma(-quotient, divisor, a) > 0 ? Math.nextUp(quotient) : quotient;
    }

    static double quotientDown(double a, double divisor) {
        return -quotientUp(-a, divisor);
    }

    static double rootUp(double a) {
        double root = Math.sqrt(a);
        return productDown(root, root) < a ? Math.nextUp(root) : root;
    }

    static double rootDown(double a) {
        double root = Math.sqrt(a);
        return productUp(root, root) > a ? Math.nextDown(root) : root;
    }
}
