package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads points into a routine's registers. Wide points would be slow to spread over a register for each input, so the
 * dense maps that a circuit applies to them are a {@link DenseInputMaps}, whose values the routine is given.
 */
final class InputLoader {
    private static final int MIN_WIDE_INPUTS = 2 * DenseInputMaps.INPUTS_PER_PASS;

    /** A map is dense if it reads one input in this many. */
    private static final int INPUTS_PER_TERM = 4;

    private final int[] copiedInputs;
    private final int[] inputRegisters;
    private final @Nullable DenseInputMaps projection;

    /** The routine is the circuit's, given the operations that are {@link #isProjected}. */
    InputLoader(Circuit circuit, RegisterRoutine routine) {
        int[] given = routine.inputs();
        this.copiedInputs = IntStream.range(0, circuit.inputs())
                .filter(input -> given[input] >= 0)
                .toArray();
        this.inputRegisters = Arrays.copyOf(given, circuit.inputs());
        List<Affine> maps = circuit.ops().stream()
                .filter(op -> isProjected(op, circuit.inputs()))
                .map(Affine.class::cast)
                .toList();
        this.projection = maps.isEmpty()
                ? null
                : new DenseInputMaps(maps, circuit.inputs(), Arrays.copyOfRange(given, circuit.inputs(), given.length));
    }

    static boolean isProjected(Op op, int inputs) {
        return inputs >= MIN_WIDE_INPUTS
                && op.accept(PartialOpVisitor.AFFINE).isPresent()
                && op.arguments().size() >= inputs / INPUTS_PER_TERM
                && op.arguments().stream().allMatch(wire -> wire < inputs);
    }

    /** Reads {@code count} points from {@code start} on, and notes in the workspace which of them are finite. */
    void read(double[][] points, int start, int count, double[][] registers, RegisterWorkspace workspace) {
        for (int input : copiedInputs) {
            double[] values = registers[inputRegisters[input]];
            for (int lane = 0; lane < count; lane++) {
                values[lane] = points[start + lane][input];
            }
        }
        if (projection != null) {
            projection.apply(points, start, count, registers, workspace);
        }
        for (int lane = 0; lane < count; lane++) {
            // Asking the projection first saves reading a wide point again.
            workspace.finite[lane] = (projection != null && projection.isFinite(registers, lane))
                    || Vectors.isFinite(points[start + lane]);
        }
    }
}
