package dev.epsnet.runtime.internal.eval;

import org.jspecify.annotations.Nullable;

/** One thread's arrays for one level of nesting. Each array holds one value for many points, a lane to a point. */
final class RegisterWorkspace {
    /** Patches run on this many points at a time, which keeps their arrays in the fastest caches. */
    private static final int NESTED_LANES = 640;

    /** Arrays whose length is a power of two would all compete for the same few cache lines. */
    private static final int SKEW = 6;

    final int lanes;

    /** Whether each point's inputs are finite. */
    final boolean[] finite;

    /** The open patches of the gate in hand. */
    final OpenPatches open = new OpenPatches();

    /** Its highest score. */
    final double[] best;

    /** The sum of a softmax's weights so far. */
    final double[] totals;

    /** Room for a list of lanes. */
    final int[] listed;

    private double[][] registers = new double[0][];
    private @Nullable RegisterWorkspace nested;

    RegisterWorkspace(int lanes) {
        this.lanes = lanes;
        this.finite = new boolean[lanes];
        this.best = new double[lanes];
        this.totals = new double[lanes];
        this.listed = new int[lanes];
    }

    /** At least that many arrays. */
    double[][] registers(int count) {
        if (registers.length < count) {
            registers = new double[count][lanes + SKEW];
        }
        return registers;
    }

    RegisterWorkspace nested() {
        if (nested == null) {
            nested = new RegisterWorkspace(Math.min(lanes, NESTED_LANES));
        }
        return nested;
    }
}
