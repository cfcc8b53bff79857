package dev.epsnet.proof.bounds;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * A circuit that only clamps affine maps of its inputs to [-1, 1] and then multiplies and adds, multiplied out.
 *
 * @param clamps the circuit whose outputs are the clamped values, which are the variables of the series
 * @param outputs each output's ideal value, to within its radius
 */
public record ExpandedCircuit(Circuit clamps, List<ExpandedOutput> outputs) {
    private static final double NEGLIGIBLE = 0x1p-56;

    /** A series, and how far the output may be from it on the cube. */
    public record ExpandedOutput(ChebyshevSeries series, double radius) {}

    /** The form of a circuit with nothing nested, if it has that shape. */
    public static Optional<ExpandedCircuit> of(Circuit flat) {
        CircuitBuilder clamps = new CircuitBuilder(flat.inputs());
        List<Affine> variables = new ArrayList<>();
        Map<Integer, ChebyshevEnclosure> enclosures = new HashMap<>();
        for (int index = 0; index < flat.ops().size(); index++) {
            Op op = flat.ops().get(index);
            if (op instanceof Op.Clamp clamp) {
                Op source = clamp.wire() < flat.inputs()
                        ? Affine.of(clamp.wire())
                        : flat.ops().get(clamp.wire() - flat.inputs());
                boolean isVariable = source instanceof Affine
                        && source.arguments().stream().allMatch(wire -> wire < flat.inputs())
                        && clamp.limits().equals(Interval.UNIT)
                        && variables.size() < PackedDegrees.MAX_AXES;
                if (isVariable) {
                    enclosures.put(flat.inputs() + index, ChebyshevEnclosure.variable(variables.size(), Interval.UNIT));
                    variables.add(clamps.clamp(Affine.of(clamps.add(source)), Interval.UNIT));
                }
            } else if (enclosures.keySet().containsAll(op.arguments())) {
                IntFunction<ChebyshevEnclosure> known = wire -> requireNonNull(enclosures.get(wire));
                if (op instanceof Affine map) {
                    enclosures.put(flat.inputs() + index, ChebyshevEnclosure.of(map, known, NEGLIGIBLE));
                } else if (op instanceof Op.Square square) {
                    enclosures.put(
                            flat.inputs() + index,
                            known.apply(square.wire()).times(known.apply(square.wire()), NEGLIGIBLE));
                }
            }
        }
        if (variables.isEmpty() || !enclosures.keySet().containsAll(flat.outputs())) {
            return Optional.empty();
        }
        return Optional.of(new ExpandedCircuit(
                clamps.build(variables),
                flat.outputs().stream()
                        .map(wire -> requireNonNull(enclosures.get(wire)))
                        .map(enclosure -> new ExpandedOutput(enclosure.series(), enclosure.radius()))
                        .toList()));
    }
}
