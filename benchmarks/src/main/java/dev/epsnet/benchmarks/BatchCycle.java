package dev.epsnet.benchmarks;

import com.google.common.collect.Lists;
import dev.epsnet.runtime.Epsnet;
import java.util.Arrays;
import java.util.List;

/** Batches that are handed out in turn, since a processor would learn the branches of a single small one by heart. */
final class BatchCycle<T> {
    private static final int LEAST_POINTS = 8192;

    private final List<T> batches;
    private int turn;

    BatchCycle(List<T> batches) {
        this.batches = batches;
    }

    /** The inputs of some samples, in batches of that many rows. */
    static BatchCycle<double[][]> of(Epsnet.Samples samples, int rows) {
        int inputs = samples.inputs().size();
        List<double[]> drawn = samples.rows()
                .limit((long) rows * Math.max(1, LEAST_POINTS / rows))
                .toList();
        // The copies lie side by side in memory, as the rows of a table that was just read do.
        return new BatchCycle<>(Lists.partition(drawn, rows).stream()
                .map(batch ->
                        batch.stream().map(row -> Arrays.copyOf(row, inputs)).toArray(double[][]::new))
                .toList());
    }

    List<T> all() {
        return batches;
    }

    T next() {
        turn = turn + 1 == batches.size() ? 0 : turn + 1;
        return batches.get(turn);
    }
}
