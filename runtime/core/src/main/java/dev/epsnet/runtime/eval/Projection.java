package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.manifolds.cloud.Matrices;
import java.util.Arrays;
import java.util.List;

/** Affine maps of wide points, computed where each point lies. Every map multiplies every input, if only by zero. */
sealed interface Projection {
    /** From this many maps on, they fill a vector loop. */
    int MANY_MAPS = 24;

    static Projection of(List<Affine> maps, int inputs) {
        double[][] weights = maps.stream().map(map -> map.denseWeights(inputs)).toArray(double[][]::new);
        double[] biases = maps.stream().mapToDouble(Affine::bias).toArray();
        return maps.size() < MANY_MAPS ? new Few(weights, biases) : new Many(Matrices.transposed(weights), biases);
    }

    /** Sets the first {@code count} lanes of each map's register, from the points that begin at {@code start}. */
    void apply(double[][] points, int start, int count, double[][] registers, int[] targets);

    /** Takes three maps and two points at a time, since loading numbers would otherwise cost more than using them. */
    record Few(double[][] weights, double[] biases) implements Projection {
        @Override
        public void apply(double[][] points, int start, int count, double[][] registers, int[] targets) {
            int last = weights.length - 1;
            for (int lane = 0; lane < count; lane += 2) {
                // What is left over at either end is computed twice.
                int nextLane = Math.min(count - 1, lane + 1);
                double[] point = points[start + lane];
                double[] nextPoint = points[start + nextLane];
                for (int first = 0; first <= last; first += 3) {
                    int second = Math.min(last, first + 1);
                    int third = Math.min(last, first + 2);
                    double[] u = weights[first];
                    double[] v = weights[second];
                    double[] w = weights[third];
                    double alongU = biases[first];
                    double alongV = biases[second];
                    double alongW = biases[third];
                    double nextAlongU = alongU;
                    double nextAlongV = alongV;
                    double nextAlongW = alongW;
                    for (int input = 0; input < u.length; input++) {
                        alongU += u[input] * point[input];
                        alongV += v[input] * point[input];
                        alongW += w[input] * point[input];
                        nextAlongU += u[input] * nextPoint[input];
                        nextAlongV += v[input] * nextPoint[input];
                        nextAlongW += w[input] * nextPoint[input];
                    }
                    registers[targets[first]][lane] = alongU;
                    registers[targets[second]][lane] = alongV;
                    registers[targets[third]][lane] = alongW;
                    registers[targets[first]][nextLane] = nextAlongU;
                    registers[targets[second]][nextLane] = nextAlongV;
                    registers[targets[third]][nextLane] = nextAlongW;
                }
            }
        }
    }

    /** A matrix product, with a row of weights for each input. */
    record Many(double[][] weights, double[] biases) implements Projection {
        /** They share each tile of the weights while it is in the fastest cache. */
        private static final int POINTS_PER_PRODUCT = 16;

        @Override
        public void apply(double[][] points, int start, int count, double[][] registers, int[] targets) {
            double[][] sums = new double[Math.min(count, POINTS_PER_PRODUCT)][biases.length];
            for (int first = 0; first < count; first += sums.length) {
                int size = Math.min(sums.length, count - first);
                for (double[] sum : sums) {
                    System.arraycopy(biases, 0, sum, 0, sum.length);
                }
                Matrices.addProduct(sums, Arrays.copyOfRange(points, start + first, start + first + size), weights);
                for (int map = 0; map < targets.length; map++) {
                    double[] values = registers[targets[map]];
                    for (int point = 0; point < size; point++) {
                        values[first + point] = sums[point][map];
                    }
                }
            }
        }
    }
}
