package dev.epsnet.runtime.eval;

import dev.epsnet.manifolds.cloud.Matrices;
import java.util.Arrays;

/** Lanes that are divided into runs, each of points in one patch, with that patch's row. */
final class Runs {
    /** The point in each lane. */
    final int[] points;

    private final double[][] rows;
    private final int[] starts;
    private int size;

    Runs(int lanes) {
        points = new int[lanes];
        rows = new double[lanes][];
        starts = new int[lanes + 1];
    }

    /** Adds a run of as many of the points from that one on as there is room for, and returns how many. */
    int add(double[] row, int[] held, int from) {
        int count = Math.min(held.length - from, points.length - lanes());
        System.arraycopy(held, from, points, lanes(), count);
        rows[size] = row;
        starts[size + 1] = starts[size] + count;
        size++;
        return count;
    }

    /** How many lanes are in use. */
    int lanes() {
        return starts[size];
    }

    boolean isFull() {
        return lanes() == points.length;
    }

    void clear() {
        size = 0;
    }

    /** Computes a sum in every lane, taking each coefficient that has a place from the lane's row. */
    void compute(WeightedSum sum, int[] places, double[][] values, double[] sums) {
        int terms = sum.registers().length;
        double[][] read = new double[terms][];
        Arrays.setAll(read, term -> values[sum.registers()[term]]);
        double[] weights = sum.weights().clone();
        for (int run = 0; run < size; run++) {
            double[] row = rows[run];
            for (int term = 0; term < terms; term++) {
                weights[term] = places[term] < 0 ? weights[term] : row[places[term]];
            }
            Arrays.fill(sums, starts[run], starts[run + 1], places[terms] < 0 ? sum.bias() : row[places[terms]]);
            Matrices.addCombination(sums, weights, read, 0, terms, starts[run], starts[run + 1]);
        }
    }
}
