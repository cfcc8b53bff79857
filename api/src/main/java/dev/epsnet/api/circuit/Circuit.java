package dev.epsnet.api.circuit;

import java.util.List;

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
        Rules.require(inputs >= 0 && !outputs.isEmpty(), "a circuit needs an output");
        int wires = inputs;
        for (Op op : ops) {
            requireWritten(op.arguments(), wires);
            wires += op.width();
        }
        requireWritten(outputs, wires);
    }

    private static void requireWritten(List<Integer> read, int wires) {
        for (int wire : read) {
            Rules.require(wire >= 0 && wire < wires, "a wire must be written before it is read");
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

    /** The number of gated pieces that hold no further ones, or 1 if there is no gate. */
    public long patchCount() {
        long patches = 1;
        for (Op op : ops) {
            if (op instanceof Op.Patches gated) {
                patches += gated.families().stream()
                                .mapToLong(
                                        family -> family.size() * family.body().patchCount())
                                .sum()
                        - 1;
            } else if (op instanceof Op.Block block) {
                patches += block.body().patchCount() - 1;
            }
        }
        return patches;
    }
}
