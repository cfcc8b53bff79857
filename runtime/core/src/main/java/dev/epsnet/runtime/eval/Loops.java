package dev.epsnet.runtime.eval;

/** The inner loops. Each is a small static method with one output and one index, which is what the JIT vectorises. */
final class Loops {
    private Loops() {}

    static void set(double[] sums, double bias, double p, double[] a, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = bias + p * a[i];
        }
    }

    static void set(double[] sums, double bias, double p, double[] a, double q, double[] b, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = bias + p * a[i] + q * b[i];
        }
    }

    static void set(
            double[] sums, double bias, double p, double[] a, double q, double[] b, double r, double[] c, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = bias + p * a[i] + q * b[i] + r * c[i];
        }
    }

    static void set(
            double[] sums,
            double bias,
            double p,
            double[] a,
            double q,
            double[] b,
            double r,
            double[] c,
            double s,
            double[] d,
            int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = bias + p * a[i] + q * b[i] + r * c[i] + s * d[i];
        }
    }

    static void add(
            double[] sums,
            double p,
            double[] a,
            double q,
            double[] b,
            double r,
            double[] c,
            double s,
            double[] d,
            int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = sums[i] + p * a[i] + q * b[i] + r * c[i] + s * d[i];
        }
    }

    static void addProducts(double[] sums, double[] a, double[] b, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] += a[i] * b[i];
        }
    }

    static void clamp(double[] values, double low, double high, double[] clamped, int count) {
        for (int i = 0; i < count; i++) {
            clamped[i] = Math.min(high, Math.max(low, values[i]));
        }
    }

    static void raise(double[] highest, double[] values, int count) {
        for (int i = 0; i < count; i++) {
            highest[i] = Math.max(highest[i], values[i]);
        }
    }

    /** Lists the points whose score is within the margin of the best, without a branch, and returns how many. */
    static int listOpen(double[] best, double[] scores, double margin, int[] open, int count) {
        int listed = 0;
        for (int i = 0; i < count; i++) {
            open[listed] = i;
            listed += (int) (Double.doubleToRawLongBits(best[i] - scores[i] - margin) >>> 63);
        }
        return listed;
    }
}
