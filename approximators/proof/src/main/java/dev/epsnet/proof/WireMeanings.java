package dev.epsnet.proof;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.graph.GainAnalysis;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the wires of a circuit stand for, as it is followed along a formula. Each holds a linear form in the formula's
 * atoms, plus an error. A <em>settled</em> atom stands there for its true value, with its errors in that of the wire.
 * Any other stands for what its block really gives, and a {@link GainAnalysis} accounts for the difference.
 */
final class WireMeanings {
    private final GraphRanges ranges;
    private final Deviations deviations;
    private final List<WireMeaning> wires = new ArrayList<>();
    /** Holds what the block of each atom that is not settled really gives. */
    private final Map<Integer, Interval> computed = new HashMap<>();

    /**
     * The meaning of one wire.
     *
     * @param clamp if the wire is a clamp's result, that clamp
     * @param isLinear whether the wire is within the error of the form, which a clamp may spoil
     */
    private record WireMeaning(LinearForm form, ErrorBreakdown error, Optional<Op.Clamp> clamp, boolean isLinear) {}

    /** Starts with the circuit's inputs. */
    WireMeanings(GraphRanges ranges, Deviations deviations) {
        this.ranges = ranges;
        this.deviations = deviations;
        Manifold manifold = ranges.coordinateBounds().domain().manifold();
        int inputs = manifold.inputs().size();
        for (int input = 0; input < inputs; input++) {
            write(
                    manifold.embedding().isEmpty()
                            ? LinearForm.of(input)
                            : lifted(manifold.embedding().get(), input),
                    ErrorBreakdown.INPUT);
        }
    }

    private LinearForm lifted(Embedding embedding, int input) {
        LinearForm.FormSum sum = new LinearForm.FormSum();
        for (int coordinate = 0; coordinate < ranges.graph().coordinates(); coordinate++) {
            sum.add(Interval.of(embedding.entry(input, coordinate)), LinearForm.of(coordinate));
        }
        return sum.toLinear();
    }

    void affine(Affine map) {
        LinearForm.FormSum sum = new LinearForm.FormSum().add(Interval.of(map.bias()));
        for (int term = 0; term < map.size(); term++) {
            sum.add(Interval.of(map.weight(term)), linear(map.wire(term)).form());
        }
        write(sum.toLinear(), ErrorBreakdown.of(map, wire -> wires.get(wire).error()));
    }

    void clamp(Op.Clamp clamp) {
        WireMeaning source = linear(clamp.wire());
        // A clamp to limits that hold the true value can only bring the computed one nearer.
        boolean isLinear = isSettled(source.form()) && ranges.holds(source.form(), clamp.limits());
        wires.add(
                new WireMeaning(source.form(), source.error().plus(added(wires.size())), Optional.of(clamp), isLinear));
    }

    /** Writes the result of a block, which is within that error of its node's true value. */
    void settled(int node, ErrorBreakdown error) {
        write(LinearForm.of(ranges.graph().atomOf(node)), error);
    }

    /** Writes the result of a block, which lies in that range. */
    void computed(int node, Interval range) {
        computed.put(ranges.graph().atomOf(node), range);
        write(LinearForm.of(ranges.graph().atomOf(node)), ErrorBreakdown.NONE);
    }

    private void write(LinearForm form, ErrorBreakdown error) {
        wires.add(new WireMeaning(form, error.plus(added(wires.size())), Optional.empty(), true));
    }

    /** What the operation that writes the wire adds. */
    ErrorBreakdown added(int wire) {
        return new ErrorBreakdown(0, deviations.approximation(wire), deviations.rounding(wire), 0);
    }

    private boolean isSettled(LinearForm form) {
        return form.terms().keySet().stream().noneMatch(computed::containsKey);
    }

    /** Holds the form, with each atom as a wire stands for it. */
    Interval range(LinearForm form) {
        return isSettled(form)
                ? ranges.over(form)
                : ranges.over(form.part(atom -> !computed.containsKey(atom)))
                        .plus(form.constant())
                        .plus(form.part(computed::containsKey).over(atom -> requireNonNull(computed.get(atom))));
    }

    /** How far the wire is from a form that it should hold. Any difference in the weights counts in full. */
    ErrorBreakdown errorAs(int wire, LinearForm expected) {
        LinearForm mismatch = linear(wire).form().plus(Interval.of(-1), expected);
        return wires.get(wire)
                .error()
                .plus(ErrorBreakdown.ofRounding(range(mismatch).magnitude()));
    }

    /** The same for what goes into the clamp that writes the wire. */
    ErrorBreakdown errorBeforeClamp(int wire, LinearForm expected) {
        return errorAs(wires.get(wire).clamp().orElseThrow().wire(), expected);
    }

    private WireMeaning linear(int wire) {
        if (!wires.get(wire).isLinear()) {
            throw new UnprovedException("the circuit has a clamp that may change the formula's meaning");
        }
        return wires.get(wire);
    }
}
