package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Affine;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** An affine map of registers, computed up to four terms to a pass. */
record WeightedSum(int[] registers, double[] weights, double bias) {
    /** For this many points or fewer, starting a vector loop costs more than it saves. */
    private static final int FEW_POINTS = 3;

    static WeightedSum of(Affine map, IntUnaryOperator registerOf) {
        return new WeightedSum(
                map.arguments().stream().mapToInt(registerOf::applyAsInt).toArray(),
                IntStream.range(0, map.size()).mapToDouble(map::weight).toArray(),
                map.bias());
    }

    /** Sets the first {@code count} sums. The array of sums must not be one of those read. */
    void compute(double[][] values, double[] sums, int count) {
        if (count <= FEW_POINTS) {
            for (int point = 0; point < count; point++) {
                sums[point] = at(values, point);
            }
        } else {
            computeMany(values, sums, count);
        }
    }

    /** The same, with the coefficients that have a place taken from the register of that number. */
    void computeVarying(double[][] values, int[] places, double[] sums, int count) {
        int biasPlace = places[registers.length];
        if (biasPlace < 0) {
            Arrays.fill(sums, 0, count, bias);
        } else {
            System.arraycopy(values[biasPlace], 0, sums, 0, count);
        }
        for (int term = 0; term < registers.length; term++) {
            if (places[term] < 0) {
                Loops.set(sums, 0, 1, sums, weights[term], values[registers[term]], count);
            } else {
                Loops.addProducts(sums, values[places[term]], values[registers[term]], count);
            }
        }
    }

    /** Adds in the same order as the loops do, so that the bits are the same. */
    private double at(double[][] values, int point) {
        double sum = bias;
        for (int term = 0; term < registers.length; term++) {
            sum += weights[term] * values[registers[term]][point];
        }
        return sum;
    }

    private void computeMany(double[][] values, double[] sums, int count) {
        int[] r = registers;
        double[] w = weights;
        int term = r.length == 0 ? 0 : (r.length - 1) % 4 + 1;
        switch (term) {
            case 0 -> Arrays.fill(sums, 0, count, bias);
            case 1 -> Loops.set(sums, bias, w[0], values[r[0]], count);
            case 2 -> Loops.set(sums, bias, w[0], values[r[0]], w[1], values[r[1]], count);
            case 3 -> Loops.set(sums, bias, w[0], values[r[0]], w[1], values[r[1]], w[2], values[r[2]], count);
            default ->
                Loops.set(
                        sums,
                        bias,
                        w[0],
                        values[r[0]],
                        w[1],
                        values[r[1]],
                        w[2],
                        values[r[2]],
                        w[3],
                        values[r[3]],
                        count);
        }
        for (; term < r.length; term += 4) {
            Loops.add(
                    sums,
                    w[term],
                    values[r[term]],
                    w[term + 1],
                    values[r[term + 1]],
                    w[term + 2],
                    values[r[term + 2]],
                    w[term + 3],
                    values[r[term + 3]],
                    count);
        }
    }
}
