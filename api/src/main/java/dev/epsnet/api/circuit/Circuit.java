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

    /** Whether the other has the very same operations on the same wires, whatever their weights. */
    public boolean isWiredLike(Circuit other) {
        return inputs == other.inputs
                && outputs.equals(other.outputs)
                && ops.size() == other.ops.size()
                && IntStream.range(0, ops.size()).allMatch(op -> areWiredAlike(ops.get(op), other.ops.get(op)));
    }

    private static boolean areWiredAlike(Op first, Op second) {
        if (!first.arguments().equals(second.arguments())) {
            return false;
        }
        if (first instanceof Op.Patches these && second instanceof Op.Patches those) {
            return these.gate().getClass() == those.gate().getClass()
                    && these.families().size() == those.families().size()
                    && IntStream.range(0, these.families().size())
                            .allMatch(i -> these.families()
                                    .get(i)
                                    .isWiredLike(those.families().get(i)));
        }
        return first instanceof Affine ? second instanceof Affine : first.equals(second);
    }
}
