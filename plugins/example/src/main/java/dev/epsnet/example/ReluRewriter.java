package dev.epsnet.example;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Rewrites a circuit with affine maps and ReLUs alone. */
final class ReluRewriter implements Op.Visitor<List<Affine>> {
    private final CircuitBuilder builder;
    private final List<Affine> wires;

    private ReluRewriter(CircuitBuilder builder, List<Affine> inputs) {
        this.builder = builder;
        this.wires = new ArrayList<>(inputs);
    }

    static Circuit of(Circuit circuit) {
        CircuitBuilder builder = new CircuitBuilder(circuit.inputs());
        return builder.build(rewrite(builder, circuit, builder.inputs()));
    }

    private static List<Affine> rewrite(CircuitBuilder builder, Circuit circuit, List<Affine> inputs) {
        ReluRewriter hinges = new ReluRewriter(builder, inputs);
        circuit.ops().forEach(op -> op.accept(hinges).forEach(value -> hinges.wires.add(builder.shared(value))));
        return hinges.read(circuit.outputs());
    }

    @Override
    public List<Affine> affine(Affine op) {
        return List.of(op.after(wires));
    }

    @Override
    public List<Affine> relu(Op.Relu op) {
        return List.of(builder.relu(wires.get(op.wire())));
    }

    @Override
    public List<Affine> clamp(Op.Clamp op) {
        return List.of(clamp(wires.get(op.wire()), op.limits()));
    }

    @Override
    public List<Affine> square(Op.Square op) {
        return List.of(ChordSquare.of(op).of(builder, wires.get(op.wire())));
    }

    /** As {@link Backbone#product} has it by default. */
    @Override
    public List<Affine> product(Op.Product op) {
        ChordSquare chords = ChordSquare.of(new Op.Square(0, 2, 2 * op.tolerance()));
        Affine sum = wires.get(op.left()).plus(1, wires.get(op.right()));
        Affine difference = wires.get(op.left()).plus(-1, wires.get(op.right()));
        return List.of(
                chords.of(builder, sum).plus(-1, chords.of(builder, difference)).times(0.25));
    }

    @Override
    public List<Affine> block(Op.Block op) {
        return rewrite(builder, op.body(), read(op.arguments()));
    }

    /** By the formula that defines {@link Gate.Nearest}. */
    @Override
    public List<Affine> patches(Op.Patches op) {
        if (!(op.gate() instanceof Gate.Nearest gate)) {
            throw new BadInputException("The backbone shallow-relu joins patches only by a maximum.");
        }
        List<Affine> arguments = read(op.arguments());
        List<Affine> scores =
                gate.scores().stream().map(score -> score.after(arguments)).toList();
        Affine best = max(scores);
        List<Affine> closed = scores.stream()
                .map(score ->
                        clamp(best.plus(-1, score).times(2 / gate.margin()).plus(-1), new Interval(0, 1)))
                .toList();
        List<List<Affine>> values = op.bodies().stream()
                .map(body -> rewrite(builder, body, arguments))
                .toList();
        List<Affine> joined = new ArrayList<>();
        for (Interval range : gate.ranges()) {
            List<Affine> bids = IntStream.range(0, values.size())
                    .mapToObj(patch -> builder.relu(values.get(patch)
                            .get(joined.size())
                            .plus(-range.width(), closed.get(patch))
                            .plus(-range.low())))
                    .toList();
            joined.add(max(bids).plus(range.low()));
        }
        return joined;
    }

    private Affine clamp(Affine value, Interval limits) {
        return builder.relu(value.plus(-limits.low()))
                .plus(-1, builder.relu(value.plus(-limits.high())))
                .plus(limits.low());
    }

    private Affine max(List<Affine> values) {
        int half = values.size() / 2;
        return half == 0
                ? values.get(0)
                : builder.shared(builder.max(max(values.subList(0, half)), max(values.subList(half, values.size()))));
    }

    private List<Affine> read(List<Integer> numbers) {
        return numbers.stream().map(wires::get).toList();
    }
}
