package dev.epsnet.runtime.internal.eval;

/**
 * What a {@link RegisterStep} does to one point. Loops and compiled code both call these, so they give the same bits. Terms are
 * added in pairs, which keeps a long sum from waiting on each addition in turn.
 */
final class StepArithmetic {
    private StepArithmetic() {}

    static double sum(double start) {
        return start;
    }

    static double sum(double start, double p, double a) {
        return start + p * a;
    }

    static double sum(double start, double p, double a, double q, double b) {
        return start + (p * a + q * b);
    }

    static double sum(double start, double p, double a, double q, double b, double r, double c) {
        return (start + r * c) + (p * a + q * b);
    }

    static double sum(double start, double p, double a, double q, double b, double r, double c, double s, double d) {
        return start + ((p * a + q * b) + (r * c + s * d));
    }

    static double relu(double value) {
        return Math.max(0, value);
    }

    static double clamp(double value, double low, double high) {
        return Math.min(high, Math.max(low, value));
    }

    static double max(double first, double second) {
        return Math.max(first, second);
    }
}
