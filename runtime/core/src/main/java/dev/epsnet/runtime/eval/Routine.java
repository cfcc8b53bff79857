package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.List;

/**
 * A circuit as instructions on registers.
 *
 * @param loads fill the first registers from the inputs
 * @param outputs the registers that hold the results at the end
 */
record Routine(List<Load> loads, Instruction[] instructions, int registers, int[] outputs) {
    void run(double[][] values, int count, Workspace workspace) {
        for (Instruction instruction : instructions) {
            instruction.run(values, count, workspace);
        }
    }

    /** One operation on the first {@code count} points of its registers. */
    interface Instruction {
        void run(double[][] registers, int count, Workspace workspace);
    }

    /**
     * Sets a register to an affine map of the inputs.
     *
     * @param dense the map's weights if it reads every input in order, and otherwise empty
     */
    record Load(int register, Affine map, double[] dense) {
        /** Reads each point where it lies, so that wide points need not be transposed. */
        void fromPoints(double[][] points, int start, int count, double[] values) {
            if (map.size() == 1) {
                int input = map.wire(0);
                double weight = map.weight(0);
                double bias = map.bias();
                for (int i = 0; i < count; i++) {
                    values[i] = weight * points[start + i][input] + bias;
                }
            } else {
                for (int i = 0; i < count; i++) {
                    double[] point = points[start + i];
                    values[i] = dense.length > 0 ? Vectors.dot(dense, point) + map.bias() : map.at(point);
                }
            }
        }
    }
}
