package dev.epsnet.runtime.internal.eval;

/**
 * A circuit as instructions on registers.
 *
 * @param inputs for each value that it is given, the register that must hold it at the start, or -1 if nothing reads it
 * @param outputs the registers that hold the results at the end
 */
record RegisterRoutine(int[] inputs, Instruction[] instructions, int registers, int[] outputs) {
    /** The row of a circuit in which nothing varies. */
    static final double[] NO_ROW = {};

    void run(double[][] values, double[] row, int count, RegisterWorkspace workspace) {
        for (Instruction instruction : instructions) {
            instruction.run(values, row, count, workspace);
        }
    }

    /** Work on the first {@code count} lanes of the registers, all of which are in the patch that has this row. */
    interface Instruction {
        void run(double[][] registers, double[] row, int count, RegisterWorkspace workspace);
    }
}
