package dev.epsnet.approximators.proof;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.approximators.bounds.Survey;
import dev.epsnet.approximators.taylor.Bounded;
import dev.epsnet.approximators.taylor.TaylorArithmetic;
import dev.epsnet.approximators.taylor.TaylorModel;
import dev.epsnet.approximators.taylor.TaylorSpace;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs circuits with nothing nested on Taylor models, with exact squares. The {@link Survey} bounds what that leaves out. */
final class IdealValues {
    private final TaylorSpace space;
    private final Optional<Embedding> embedding;

    /** The first layer's maps in terms of the manifold's own coordinates, which keeps a cell's cost free of the inputs. */
    private final IdentityHashMap<Affine, List<Interval>> folded = new IdentityHashMap<>();

    private final int coordinates;

    IdealValues(TaylorSpace space, Manifold manifold, Circuit first) {
        this.space = space;
        this.embedding = manifold.embedding();
        this.coordinates = manifold.coordinates().size();
        for (Op op : first.ops()) {
            if (embedding.isPresent()
                    && op instanceof Affine map
                    && map.arguments().stream().allMatch(wire -> wire < first.inputs())) {
                folded.put(map, fold(map, embedding.get()));
            }
        }
    }

    private List<Interval> fold(Affine map, Embedding lift) {
        List<Interval> weights = new ArrayList<>();
        for (int coordinate = 0; coordinate < coordinates; coordinate++) {
            Interval sum = Interval.ZERO;
            for (int term = 0; term < map.size(); term++) {
                sum = sum.plus(
                        Interval.of(lift.entry(map.wire(term), coordinate)).times(map.weight(term)));
            }
            weights.add(sum);
        }
        return weights;
    }

    /** The outputs of the circuit that reads the network's inputs, at the point with those coordinates. */
    List<TaylorModel> ofFirst(Circuit first, List<TaylorModel> point, Clamping clamping) {
        IntFunction<TaylorModel> inputs = embedding
                .<IntFunction<TaylorModel>>map(lift -> input -> sum(fold(Affine.of(input), lift), point, 0))
                .orElse(point::get);
        return run(
                first,
                inputs,
                clamping,
                map -> folded.containsKey(map) ? sum(folded.get(map), point, map.bias()) : null);
    }

    List<TaylorModel> of(Circuit flat, List<TaylorModel> inputs, Clamping clamping) {
        return run(flat, inputs::get, clamping, map -> null);
    }

    private List<TaylorModel> run(
            Circuit flat,
            IntFunction<TaylorModel> inputs,
            Clamping clamping,
            Function<Affine, @Nullable TaylorModel> shortcut) {
        List<TaylorModel> written = new ArrayList<>(flat.ops().size());
        IntFunction<TaylorModel> wires =
                wire -> wire < flat.inputs() ? inputs.apply(wire) : written.get(wire - flat.inputs());
        for (Op op : flat.ops()) {
            if (op instanceof Affine map) {
                TaylorModel known = shortcut.apply(map);
                written.add(known != null ? known : of(map, wires));
            } else if (op instanceof Op.Square square) {
                TaylorModel root = wires.apply(square.wire());
 written.add(root.times(root));
            } else if (op instanceof Op.Clamp clamp) {
                written.add(clamping.apply(wires.apply(clamp.wire()), clamp.limits()));
            } else {
                written.add(clamp(wires.apply(((Op.Relu) op).wire()), Interval.NON_NEGATIVE));
            }
        }
        List<TaylorModel> outputs = new ArrayList<>();
        flat.outputs().forEach(wire -> outputs.add(wires.apply(wire)));
        return outputs;
    }

    TaylorModel of(Affine map, IntFunction<TaylorModel> wires) {
        TaylorModel.Sum sum = new TaylorModel.Sum(space).add(Interval.of(map.bias()));
        for (int term = 0; term < map.size(); term++) {
            sum.add(map.weight(term), wires.apply(map.wire(term)));
        }
        return sum.toModel();
    }

    /** The true clamp. */
    TaylorModel clamp(TaylorModel value, Interval limits) {
        TaylorArithmetic arithmetic = new TaylorArithmetic(space);
        Bounded clamped = Bounded.of(value);
        if (!(clamped.range().low() >= limits.low())) {
            clamped = arithmetic.apply(Operator.MAX, clamped, arithmetic.constant(Interval.of(limits.low())));
        }
        if (!(clamped.range().high() <= limits.high())) {
            clamped = arithmetic.apply(Operator.MIN, clamped, arithmetic.constant(Interval.of(limits.high())));
        }
        return clamped.model();
    }

    private TaylorModel sum(List<Interval> weights, List<TaylorModel> point, double bias) {
        TaylorModel.Sum sum = new TaylorModel.Sum(space).add(Interval.of(bias));
        for (int i = 0; i < weights.size(); i++) {
            sum.add(weights.get(i), point.get(i));
        }
        return sum.toModel();
    }

    /** What to do at a clamp. */
    interface Clamping {
        TaylorModel apply(TaylorModel value, Interval limits);
    }
}
