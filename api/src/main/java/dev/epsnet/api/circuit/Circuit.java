package dev.epsnet.api.circuit;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A function as a list of operations on numbered wires. The inputs are the first wires, and each operation writes the
 * next ones.
 *
 * @param outputs the wires that hold the results
 */
public record Circuit(int inputs, List<Op> ops, List<Integer> outputs) {
    public Circuit {
        ops = List.copyOf(ops);
        outputs = List.copyOf(outputs);
        CircuitGuards.require(inputs >= 0 && !outputs.isEmpty(), "a circuit needs an output");
        int wires = inputs;
        for (Op op : ops) {
            requireWritten(op.arguments(), wires);
            wires += op.width();
        }
        requireWritten(outputs, wires);
    }

    private static void requireWritten(List<Integer> read, int wires) {
        for (int wire : read) {
            CircuitGuards.require(wire >= 0 && wire < wires, "a wire must be written before it is read");
        }
    }

    /** The number of wires. */
    public int wires() {
        int wires = inputs;
        for (Op op : ops) {
            wires += op.width();
        }
        return wires;
    }

    /** For each wire, how many operations read it. An output counts as one. */
    public int[] readers() {
        int[] readers = new int[wires()];
        outputs.forEach(wire -> readers[wire]++);
        ops.forEach(op -> op.arguments().forEach(wire -> readers[wire]++));
        return readers;
    }

    /** The number of gated pieces that hold no further ones, or 1 if there is no gate. */
    public long patchCount() {
        return 1 + ops.stream().mapToLong(op -> op.patchCount() - 1).sum();
    }

    /** Whether the other has the very same operations on the same wires, whatever their weights. */
    public boolean isWiredLike(Circuit other) {
        return inputs == other.inputs
                && outputs.equals(other.outputs)
                && ops.size() == other.ops.size()
                && IntStream.range(0, ops.size()).allMatch(op -> ops.get(op).isWiredLike(other.ops.get(op)));
    }
}
