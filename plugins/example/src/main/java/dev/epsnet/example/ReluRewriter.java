package dev.epsnet.example;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.InlinedCircuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import java.util.ArrayList;
import java.util.List;

/** Rewrites a circuit with affine maps and ReLUs alone. */
final class ReluRewriter implements InlinedCircuit.PlainVisitor<Affine> {
    private final CircuitBuilder builder;
    private final List<Affine> wires;

    private ReluRewriter(int inputs) {
        this.builder = new CircuitBuilder(inputs);
        this.wires = new ArrayList<>(builder.inputs());
    }

    static Circuit of(Circuit circuit) {
        Circuit plain = InlinedCircuit.of(circuit).circuit();
        ReluRewriter rewriter = new ReluRewriter(plain.inputs());
        plain.ops().forEach(op -> rewriter.wires.add(rewriter.builder.shared(op.accept(rewriter))));
        return rewriter.builder.build(
                plain.outputs().stream().map(rewriter.wires::get).toList());
    }

    @Override
    public Affine affine(Affine op) {
        return op.after(wires);
    }

    @Override
    public Affine relu(Op.Relu op) {
        return builder.relu(wires.get(op.wire()));
    }

    @Override
    public Affine clamp(Op.Clamp op) {
        Affine value = wires.get(op.wire());
        Interval limits = op.limits();
        return builder.relu(value.plus(-limits.low()))
                .plus(-1, builder.relu(value.plus(-limits.high())))
                .plus(limits.low());
    }

    @Override
    public Affine square(Op.Square op) {
        return ChordSquare.of(op).of(builder, wires.get(op.wire()));
    }

    /** As {@link Backbone#product} has it by default. */
    @Override
    public Affine product(Op.Product op) {
        ChordSquare chords = ChordSquare.of(new Op.Square(0, 2, 2 * op.tolerance()));
        Affine sum = wires.get(op.left()).plus(1, wires.get(op.right()));
        Affine difference = wires.get(op.left()).plus(-1, wires.get(op.right()));
        return chords.of(builder, sum).plus(-1, chords.of(builder, difference)).times(0.25);
    }
}
