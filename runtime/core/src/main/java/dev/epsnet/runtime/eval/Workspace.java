package dev.epsnet.runtime.eval;

import org.jspecify.annotations.Nullable;

/** One thread's arrays for one level of nesting. Each array holds one value for many points. */
final class Workspace {
    /** Patches run on this many points at a time, which keeps their arrays in the fastest caches. */
    private static final int NESTED_LANES = 320;

    /** Arrays whose length is a power of two would all compete for the same few cache lines. */
    private static final int SKEW = 6;

    final int lanes;
    final double[] best;
    final double[] scores;
    final double[] totals;
    final int[] open;
    final Runs runs;
    private double[][] registers = new double[0][];
    private @Nullable Workspace nested;

    Workspace(int lanes) {
        this.lanes = lanes;
        this.best = new double[lanes];
        this.scores = new double[lanes];
        this.totals = new double[lanes];
        this.open = new int[lanes + 1];
        this.runs = new Runs(lanes);
    }

    /** At least that many arrays. */
    double[][] registers(int count) {
        if (registers.length < count) {
            registers = new double[count][lanes + SKEW];
        }
        return registers;
    }

    Workspace nested() {
        if (nested == null) {
            nested = new Workspace(Math.min(lanes, NESTED_LANES));
        }
        return nested;
    }
}
