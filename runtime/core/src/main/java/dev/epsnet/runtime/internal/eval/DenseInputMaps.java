package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.manifolds.linalg.Matrices;
import java.util.Arrays;
import java.util.List;

/**
 * Affine maps of wide points, as a matrix product whose loops run along the maps or the points, whichever are more.
 * All ways add the same terms in the same order. Every map multiplies every input, if only by zero.
 */
final class DenseInputMaps {
    /** This many inputs are spread over registers at a time, so the points must have at least as many. */
    static final int INPUTS_PER_PASS = 8;

    /** What a pass reads of this many points stays in the fastest cache. */
    private static final int TILE_LANES = 256;

    /** With fewer maps and fewer points than this, plain sums are quicker than loops along either. */
    private static final int LEAST_LOOP = 32;

    private final double[][] byMap;
    private final double[][] byInput;
    private final double[] biases;
    private final int[] targets;

    /** There is at least one map, and a register for each. */
    DenseInputMaps(List<Affine> maps, int inputs, int[] targets) {
        this.byMap = maps.stream().map(map -> map.denseWeights(inputs)).toArray(double[][]::new);
        this.byInput = Matrices.transposed(byMap);
        this.biases = maps.stream().mapToDouble(Affine::bias).toArray();
        this.targets = targets;
    }

    /** Sets the first {@code count} lanes of each map's register, from the points that begin at {@code start}. */
    void apply(double[][] points, int start, int count, double[][] registers, RegisterWorkspace workspace) {
        if (Math.max(count, targets.length) < LEAST_LOOP) {
            for (int lane = 0; lane < count; lane++) {
                for (int map = 0; map < targets.length; map++) {
                    registers[targets[map]][lane] = sum(biases[map], byMap[map], points[start + lane]);
                }
            }
        } else if (count <= targets.length) {
            alongMaps(Arrays.copyOfRange(points, start, start + count), registers);
        } else {
            alongPoints(points, start, count, registers, workspace);
        }
    }

    /** Whether the first map is finite in that lane, which it is only if all the inputs are. */
    boolean isFinite(double[][] registers, int lane) {
        return Double.isFinite(registers[targets[0]][lane]);
    }

    private static double sum(double bias, double[] w, double[] x) {
        double sum = bias;
        int i = 0;
        for (; i + 3 < w.length; i += 4) {
            sum = StepArithmetic.sum(sum, w[i], x[i], w[i + 1], x[i + 1], w[i + 2], x[i + 2], w[i + 3], x[i + 3]);
        }
        for (; i < w.length; i++) {
            sum = StepArithmetic.sum(sum, w[i], x[i]);
        }
        return sum;
    }

    private void alongMaps(double[][] points, double[][] registers) {
        double[][] sums = new double[points.length][];
        Arrays.setAll(sums, lane -> biases.clone());
        Matrices.addProduct(sums, points, byInput);
        for (int map = 0; map < targets.length; map++) {
            for (int lane = 0; lane < sums.length; lane++) {
                registers[targets[map]][lane] = sums[lane][map];
            }
        }
    }

    private void alongPoints(
            double[][] points, int start, int count, double[][] registers, RegisterWorkspace workspace) {
        RegisterWorkspace inner = workspace.nested();
        double[][] tile = inner.registers(targets.length + INPUTS_PER_PASS);
        double[][] columns = new double[byInput.length][];
        Arrays.setAll(columns, input -> tile[targets.length + input % INPUTS_PER_PASS]);
        int most = Math.min(TILE_LANES, inner.lanes);
        for (int first = 0; first < count; first += most) {
            int lanes = Math.min(most, count - first);
            fillTile(points, start + first, lanes, columns, tile);
            for (int map = 0; map < targets.length; map++) {
                System.arraycopy(tile[map], 0, registers[targets[map]], first, lanes);
            }
        }
    }

    /** The columns of inputs take turns in the same few arrays. */
    private void fillTile(double[][] points, int start, int count, double[][] columns, double[][] sums) {
        for (int map = 0; map < biases.length; map++) {
            Arrays.fill(sums[map], 0, count, biases[map]);
        }
        for (int first = 0; first < columns.length; first += INPUTS_PER_PASS) {
            int end = Math.min(columns.length, first + INPUTS_PER_PASS);
            spread(points, start, count, end - INPUTS_PER_PASS, columns);
            for (int map = 0; map < biases.length; map++) {
                Matrices.addCombination(sums[map], byMap[map], columns, first, end, 0, count);
            }
        }
    }

    /** Fills the eight columns from {@code first} on, reading each point once. */
    private static void spread(double[][] points, int start, int count, int first, double[][] columns) {
        double[] a = columns[first];
        double[] b = columns[first + 1];
        double[] c = columns[first + 2];
        double[] d = columns[first + 3];
        double[] e = columns[first + 4];
        double[] f = columns[first + 5];
        double[] g = columns[first + 6];
        double[] h = columns[first + 7];
        for (int lane = 0; lane < count; lane++) {
            double[] point = points[start + lane];
            a[lane] = point[first];
            b[lane] = point[first + 1];
            c[lane] = point[first + 2];
            d[lane] = point[first + 3];
            e[lane] = point[first + 4];
            f[lane] = point[first + 5];
            g[lane] = point[first + 6];
            h[lane] = point[first + 7];
        }
    }
}
