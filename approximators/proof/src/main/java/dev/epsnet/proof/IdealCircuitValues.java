package dev.epsnet.proof;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.ExpandedCircuit;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.SeriesComposition;
import dev.epsnet.proof.taylormodel.TaylorArithmetic;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One circuit with nothing nested, run on Taylor models with exact squares. The {@link CircuitBounds} bounds what that leaves out. */
final class IdealCircuitValues {
    private final TaylorSpace space;
    private final Optional<Embedding> embedding;

    /** What is run operation by operation: the whole circuit, or just its clamps if the rest is multiplied out. */
    private final Circuit stepwise;

    private final List<SeriesComposition> polynomials = new ArrayList<>();

    /** Maps of embedded inputs in terms of the manifold's own coordinates, which keeps a cell's cost free of their number. */
    private final Map<Integer, List<Interval>> folded = new HashMap<>();

    /**
     * Prepares the circuit.
     *
     * @param embedding maps the values that will be given to the circuit's inputs, unless they are the same
     * @param slack the error that may be added to each output for speed
     */
    IdealCircuitValues(TaylorSpace space, Circuit flat, Optional<Embedding> embedding, IntToDoubleFunction slack) {
        this.space = space;
        this.embedding = embedding;
        Optional<ExpandedCircuit> exact = ExpandedCircuit.of(flat)
                .filter(form -> IntStream.range(0, form.outputs().size())
                        .allMatch(output -> form.outputs().get(output).radius() <= slack.applyAsDouble(output)));
        this.stepwise = exact.map(ExpandedCircuit::clamps).orElse(flat);
        for (ExpandedCircuit.ExpandedOutput output :
                exact.map(ExpandedCircuit::outputs).orElse(List.of())) {
            polynomials.add(new SeriesComposition(
                    output.series(),
                    stepwise.outputs().size(),
                    output.radius(),
                    slack.applyAsDouble(polynomials.size())));
        }
        for (int index = 0; embedding.isPresent() && index < stepwise.ops().size(); index++) {
            if (stepwise.ops().get(index) instanceof Affine map
                    && map.arguments().stream().allMatch(wire -> wire < flat.inputs())) {
                folded.put(index, embedding.get().weightsOnCoordinates(map));
            }
        }
    }

    /** About how many operations on models one run takes. */
    int cost() {
        return stepwise.ops().size()
                + polynomials.stream()
                        .mapToInt(polynomial -> polynomial.cost(space))
                        .sum();
    }

    /** The outputs. They hold wherever each clamp gave what the true one would. */
    List<TaylorModel> at(List<TaylorModel> given, ClampRule clamping) {
        List<TaylorModel> written = new ArrayList<>(stepwise.ops().size());
        IntFunction<TaylorModel> wires =
                wire -> wire < stepwise.inputs() ? input(wire, given) : written.get(wire - stepwise.inputs());
        for (Op op : stepwise.ops()) {
            if (op instanceof Affine map) {
                List<Interval> weights = folded.get(written.size());
                written.add(weights != null ? sum(weights, given, map.bias()) : TaylorModel.of(space, map, wires));
            } else if (op instanceof Op.Square square) {
                TaylorModel root = wires.apply(square.wire());
                written.add(root.times(root));
            } else if (op instanceof Op.Clamp clamp) {
                written.add(clamping.apply(wires.apply(clamp.wire()), clamp.limits()));
            } else {
                written.add(clamp(wires.apply(((Op.Relu) op).wire()), Interval.NON_NEGATIVE));
            }
        }
        List<TaylorModel> outputs =
                stepwise.outputs().stream().map(wires::apply).toList();
        return polynomials.isEmpty()
                ? outputs
                : polynomials.stream().map(polynomial -> polynomial.of(outputs)).toList();
    }

    /** The true clamp. */
    static TaylorModel clamp(TaylorModel value, Interval limits) {
        TaylorArithmetic arithmetic = new TaylorArithmetic(value.space());
        EnclosedValue clamped = EnclosedValue.of(value);
        if (!(clamped.range().low() >= limits.low())) {
            clamped = arithmetic.apply(Operator.MAX, clamped, arithmetic.constant(Interval.of(limits.low())));
        }
        if (!(clamped.range().high() <= limits.high())) {
            clamped = arithmetic.apply(Operator.MIN, clamped, arithmetic.constant(Interval.of(limits.high())));
        }
        return clamped.model();
    }

    private TaylorModel input(int input, List<TaylorModel> given) {
        return embedding.isPresent()
                ? sum(embedding.get().weightsOnCoordinates(Affine.of(input)), given, 0)
                : given.get(input);
    }

    private TaylorModel sum(List<Interval> weights, List<TaylorModel> point, double bias) {
        TaylorModel.ModelSum sum = new TaylorModel.ModelSum(space).add(Interval.of(bias));
        for (int i = 0; i < weights.size(); i++) {
            sum.add(weights.get(i), point.get(i));
        }
        return sum.toModel();
    }

    /** What to do at a clamp. */
    interface ClampRule {
        TaylorModel apply(TaylorModel value, Interval limits);
    }
}
