package dev.epsnet.api.circuit;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A circuit whose blocks and gates are written out, by the formulas that define each {@link Gate}, so that every patch
 * is computed. A backbone that starts from it needs only affine maps, ReLUs, clamps, squares and products.
 *
 * @param claims the ranges that gates claimed for their results, by the wire of the affine map that now gives each
 * @param kept the gated patches that were not written out
 */
public record InlinedCircuit(Circuit circuit, Map<Integer, Interval> claims, List<Op.Patches> kept) {
    private static final long MAX_OPS = 20_000_000;

    public InlinedCircuit {
        claims = Map.copyOf(claims);
        kept = List.copyOf(kept);
    }

    /**
     * Writes out every block and gate.
     *
     * @throws OutOfReachException if that takes more than 20 million operations
     */
    public static InlinedCircuit of(Circuit circuit) {
        return of(circuit, patches -> false);
    }

    /** The same, but for the patches that the backbone joins in its own way. */
    public static InlinedCircuit of(Circuit circuit, Predicate<Op.Patches> keeps) {
        long ops = operations(circuit, keeps);
        if (ops > MAX_OPS) {
            throw new OutOfReachException("To compute every patch, the network would need to hold " + Wording.count(ops)
                    + " values, and the limit is " + Wording.count(MAX_OPS) + ".");
        }
        CircuitInliner inliner =
                new CircuitInliner(new CircuitBuilder(circuit.inputs()), keeps, new HashMap<>(), new ArrayList<>());
        Circuit inlined = inliner.builder.build(inliner.write(circuit, inliner.builder.inputs()));
        return new InlinedCircuit(inlined, inliner.claims, inliner.kept);
    }

    private static long operations(Circuit circuit, Predicate<Op.Patches> keeps) {
        long total = circuit.ops().size();
        for (Op op : circuit.ops()) {
            if (op instanceof Op.Patches patches) {
                for (Family family : patches.families()) {
                    total += (keeps.test(patches) ? 1 : family.size()) * operations(family.body(), keeps);
                }
            } else {
                total += op.bodies().stream()
                        .mapToLong(body -> operations(body, keeps))
                        .sum();
            }
        }
        return total;
    }

    /**
     * A visitor of the operations that are left.
     *
     * @param <R> what a visit gives
     */
    public interface PlainVisitor<R> extends Op.Visitor<R> {
        @Override
        default R block(Op.Block op) {
            throw new IllegalStateException("blocks are written out first");
        }

        @Override
        default R patches(Op.Patches op) {
            throw new IllegalStateException("gates are written out first");
        }
    }

    private record CircuitInliner(
            CircuitBuilder builder, Predicate<Op.Patches> keeps, Map<Integer, Interval> claims, List<Op.Patches> kept) {
        List<Affine> write(Circuit circuit, List<Affine> arguments) {
            return builder.inline(circuit, arguments, patches -> {
                if (keeps.test(patches)) {
                    kept.add(patches);
                    return Optional.empty();
                }
                List<Affine> read = patches.arguments().stream().map(Affine::of).toList();
                return Optional.of(patches.gate().accept(new GateInliner(this, patches, read)));
            });
        }
    }

    private record GateInliner(CircuitInliner inliner, Op.Patches op, List<Affine> arguments)
            implements Gate.Visitor<List<Affine>> {
        @Override
        public List<Affine> nearest(Gate.Nearest gate) {
            CircuitBuilder builder = inliner.builder;
            List<List<Affine>> values = values(arguments);
            List<Affine> scores = scores(gate.scores());
            Affine best = max(scores);
            List<Affine> closed = scores.stream()
                    .map(score -> best.plus(-1, score).times(2 / gate.margin()).plus(-1))
                    .map(gap -> builder.clamp(gap, new Interval(0, 1)))
                    .toList();
            return claimed(gate.ranges(), output -> {
                Interval range = gate.ranges().get(output);
                List<Affine> penalised = IntStream.range(0, closed.size())
                        .mapToObj(patch -> values.get(patch).get(output).plus(-range.width(), closed.get(patch)))
                        .map(value -> builder.relu(value.plus(-range.low())))
                        .toList();
                return max(penalised).plus(range.low());
            });
        }

        @Override
        public List<Affine> support(Gate.Support gate) {
            return sums(gate.ranges(), values(arguments));
        }

        @Override
        public List<Affine> blend(Gate.Blend gate) {
            Stream<Affine> best = Stream.of(max(scores(gate.scores())));
            return sums(
                    gate.ranges(),
                    values(Stream.concat(arguments.stream(), best).toList()));
        }

        /** By patch, and then by output. */
        private List<List<Affine>> values(List<Affine> inputs) {
            return op.bodies().stream().map(body -> inliner.write(body, inputs)).toList();
        }

        private List<Affine> scores(List<Affine> maps) {
            return maps.stream()
                    .map(score -> inliner.builder.shared(score.after(arguments)))
                    .toList();
        }

        private List<Affine> sums(List<Interval> ranges, List<List<Affine>> values) {
            return claimed(ranges, output -> {
                Affine.Sum sum = new Affine.Sum();
                values.forEach(patch -> sum.add(1, patch.get(output)));
                return sum.toAffine();
            });
        }

        private Affine max(List<Affine> values) {
            int half = values.size() / 2;
            return half == 0
                    ? values.get(0)
                    : inliner.builder.shared(inliner.builder.max(
                            max(values.subList(0, half)), max(values.subList(half, values.size()))));
        }

        private List<Affine> claimed(List<Interval> ranges, IntFunction<Affine> outputs) {
            List<Affine> results = new ArrayList<>();
            for (Interval range : ranges) {
                int wire = inliner.builder.add(outputs.apply(results.size()));
                inliner.claims.put(wire, range);
                results.add(Affine.of(wire));
            }
            return results;
        }
    }
}
