package dev.epsnet.runtime.internal.eval;

/** The inner loops. Each is a small static method with one output and one index, which is what the JIT vectorises. */
final class VectorLoops {
    /**
     * The JIT fits a loop to the lengths that it sees first, and never looks again. So a few single points would leave
     * later batches four times slower, if loops ran on fewer lanes than this.
     */
    static final int SHORTEST = 96;

    private VectorLoops() {}

    static void set(double[] sums, double bias, double p, double[] a, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = StepArithmetic.sum(bias, p, a[i]);
        }
    }

    static void set(double[] sums, double bias, double p, double[] a, double q, double[] b, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = StepArithmetic.sum(bias, p, a[i], q, b[i]);
        }
    }

    static void set(
            double[] sums, double bias, double p, double[] a, double q, double[] b, double r, double[] c, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] = StepArithmetic.sum(bias, p, a[i], q, b[i], r, c[i]);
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
            sums[i] = StepArithmetic.sum(bias, p, a[i], q, b[i], r, c[i], s, d[i]);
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
            sums[i] = StepArithmetic.sum(sums[i], p, a[i], q, b[i], r, c[i], s, d[i]);
        }
    }

    static void relu(double[] results, double[] values, int count) {
        for (int i = 0; i < count; i++) {
            results[i] = StepArithmetic.relu(values[i]);
        }
    }

    static void clamp(double[] clamped, double[] values, double low, double high, int count) {
        for (int i = 0; i < count; i++) {
            clamped[i] = StepArithmetic.clamp(values[i], low, high);
        }
    }

    static void max(double[] highest, double[] first, double[] second, int count) {
        for (int i = 0; i < count; i++) {
            highest[i] = StepArithmetic.max(first[i], second[i]);
        }
    }

    /** Lists the lanes whose score is less than the reach below their best, and returns how many. */
    static int listWithin(double[] best, double[] scores, double reach, int count, int[] listed) {
        int size = 0;
        for (int i = 0; i < count; i++) {
            listed[size] = i;
            size += isWithin(best[i] - scores[i], reach);
        }
        return size;
    }

    /** 1 if the gap is under the reach, and otherwise 0. A branch on this could not be predicted. */
    static int isWithin(double gap, double reach) {
        return (int) (Double.doubleToRawLongBits(gap - reach) >>> (Long.SIZE - 1));
    }
}
