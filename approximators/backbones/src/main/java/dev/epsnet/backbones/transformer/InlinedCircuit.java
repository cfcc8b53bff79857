package dev.epsnet.backbones.transformer;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * A circuit with its blocks and gates written out as plain operations, so that every patch is computed.
 *
 * @param claims the ranges that gates claimed for their results, by wire
 */
public record InlinedCircuit(Circuit circuit, Map<Integer, Interval> claims) {
    /** The most operations, once written out. */
    private static final long MAX_OPS = 20_000_000;

    /** Writes out all but the patches that are to be kept. */
    public static InlinedCircuit of(Circuit circuit, Predicate<Op.Patches> kept) {
        long ops = count(circuit, op -> 1, kept);
        if (ops > MAX_OPS) {
            throw new OutOfReachException("A transformer would need to hold " + Wording.count(ops)
                    + " values, and the limit is " + Wording.count(MAX_OPS) + ".");
        }
        CircuitInliner writer = new CircuitInliner(new CircuitBuilder(circuit.inputs()), kept, new HashMap<>());
        return new InlinedCircuit(writer.builder.build(writer.write(circuit, writer.builder.inputs())), writer.claims);
    }

    /** Adds up a measure over the operations, nested ones included, with no need of any row. */
    public static long count(Circuit circuit, ToLongFunction<Op> measure, Predicate<Op.Patches> kept) {
        long total = 0;
        for (Op op : circuit.ops()) {
            total += measure.applyAsLong(op);
            if (op instanceof Op.Block block) {
                total += count(block.body(), measure, kept);
            } else if (op instanceof Op.Patches patches) {
                for (Family family : patches.families()) {
                    total += (kept.test(patches) ? 1 : family.size()) * count(family.body(), measure, kept);
                }
            }
        }
        return total;
    }

    /** Whether gates of that kind can be written out. */
    public static boolean writesOut(Class<? extends Gate> gate) {
        return gate == Gate.Nearest.class || gate == Gate.Support.class;
    }

    /** How many operations read each wire. An output counts as one. */
    public static int[] readers(Circuit circuit) {
        int[] readers = new int[circuit.wires()];
        circuit.outputs().forEach(wire -> readers[wire]++);
        circuit.ops().forEach(op -> op.arguments().forEach(wire -> readers[wire]++));
        return readers;
    }

    private record CircuitInliner(CircuitBuilder builder, Predicate<Op.Patches> kept, Map<Integer, Interval> claims) {
        List<Affine> write(Circuit circuit, List<Affine> arguments) {
            return builder.inline(
                    circuit,
                    arguments,
                    patches -> kept.test(patches) ? Optional.empty() : Optional.of(joined(patches)));
        }

        private List<Affine> joined(Op.Patches patches) {
            List<Affine> arguments =
                    patches.arguments().stream().map(Affine::of).toList();
            List<List<Affine>> values = patches.bodies().stream()
                    .map(body -> write(body, arguments))
                    .toList();
            IntFunction<List<Affine>> column =
                    output -> values.stream().map(patch -> patch.get(output)).toList();
            if (patches.gate() instanceof Gate.Support gate) {
                return IntStream.range(0, gate.outputs())
                        .mapToObj(output ->
                                claimed(sum(column.apply(output)), gate.ranges().get(output)))
                        .toList();
            }
            if (!(patches.gate() instanceof Gate.Nearest gate)) {
                throw new BadInputException(
                        "A transformer cannot realise this circuit's gates. Use the backbone deep-relu.");
            }
            List<Affine> scores = gate.scores().stream()
                    .map(score -> builder.shared(score.after(arguments)))
                    .toList();
            Affine best = max(scores);
            List<Affine> closed = scores.stream()
                    .map(score -> builder.clamp(
                            best.plus(-1, score).times(2 / gate.margin()).plus(-1), new Interval(0, 1)))
                    .toList();
            return IntStream.range(0, gate.outputs())
                    .mapToObj(output -> {
                        Interval range = gate.ranges().get(output);
                        List<Affine> patchValues = column.apply(output);
                        List<Affine> bids = IntStream.range(0, closed.size())
                                .mapToObj(patch -> builder.relu(patchValues
                                        .get(patch)
                                        .plus(-range.width(), closed.get(patch))
                                        .plus(-range.low())))
                                .toList();
                        return claimed(max(bids).plus(range.low()), range);
                    })
                    .toList();
        }

        private static Affine sum(List<Affine> values) {
            Affine.Sum sum = new Affine.Sum();
            values.forEach(value -> sum.add(1, value));
            return sum.toAffine();
        }

        private Affine max(List<Affine> values) {
            int half = values.size() / 2;
            return half == 0
                    ? values.get(0)
                    : builder.shared(
                            builder.max(max(values.subList(0, half)), max(values.subList(half, values.size()))));
        }

        private Affine claimed(Affine value, Interval range) {
            int wire = builder.add(value);
            claims.put(wire, range);
            return Affine.of(wire);
        }
    }
}
