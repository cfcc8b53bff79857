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
import java.util.function.Supplier;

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

    /** The form of a circuit, if it has that shape. */
    public static Optional<ExpandedCircuit> of(Circuit circuit) {
        SeriesExpansion expansion = new SeriesExpansion(circuit.inputs());
        for (Op op : circuit.ops()) {
            op.accept(expansion).ifPresent(series -> expansion.known.put(expansion.wire, series));
            expansion.wire += op.width();
        }
        if (expansion.variables.isEmpty() || !expansion.known.keySet().containsAll(circuit.outputs())) {
            return Optional.empty();
        }
        return Optional.of(new ExpandedCircuit(
                expansion.clamps.build(expansion.variables),
                circuit.outputs().stream()
                        .map(expansion::series)
                        .map(enclosure -> new ExpandedOutput(enclosure.series(), enclosure.radius()))
                        .toList()));
    }

    /** Gives the series of each wire that has one. */
    private static final class SeriesExpansion implements Op.Visitor<Optional<ChebyshevEnclosure>> {
        private final int inputs;
        private final CircuitBuilder clamps;
        private final List<Affine> variables = new ArrayList<>();
        private final Map<Integer, Affine> mapsOfInputs = new HashMap<>();
        private final Map<Integer, ChebyshevEnclosure> known = new HashMap<>();
        private int wire;

        SeriesExpansion(int inputs) {
            this.inputs = inputs;
            this.clamps = new CircuitBuilder(inputs);
            this.wire = inputs;
        }

        ChebyshevEnclosure series(int read) {
            return requireNonNull(known.get(read));
        }

        private Optional<ChebyshevEnclosure> ifKnown(Op op, Supplier<ChebyshevEnclosure> result) {
            return known.keySet().containsAll(op.arguments()) ? Optional.of(result.get()) : Optional.empty();
        }

        @Override
        public Optional<ChebyshevEnclosure> affine(Affine op) {
            if (op.arguments().stream().allMatch(read -> read < inputs)) {
                mapsOfInputs.put(wire, op);
            }
            return ifKnown(op, () -> ChebyshevEnclosure.of(op, this::series, NEGLIGIBLE));
        }

        @Override
        public Optional<ChebyshevEnclosure> clamp(Op.Clamp op) {
            Affine source = op.wire() < inputs ? Affine.of(op.wire()) : mapsOfInputs.get(op.wire());
            if (source == null || !op.limits().equals(Interval.UNIT) || variables.size() == PackedDegrees.MAX_AXES) {
                return Optional.empty();
            }
            variables.add(clamps.clamp(Affine.of(clamps.add(source)), Interval.UNIT));
            return Optional.of(ChebyshevEnclosure.variable(variables.size() - 1, Interval.UNIT));
        }

        @Override
        public Optional<ChebyshevEnclosure> square(Op.Square op) {
            return ifKnown(op, () -> series(op.wire()).times(series(op.wire()), NEGLIGIBLE));
        }

        @Override
        public Optional<ChebyshevEnclosure> product(Op.Product op) {
            return ifKnown(op, () -> series(op.left()).times(series(op.right()), NEGLIGIBLE));
        }

        @Override
        public Optional<ChebyshevEnclosure> relu(Op.Relu op) {
            return Optional.empty();
        }

        @Override
        public Optional<ChebyshevEnclosure> block(Op.Block op) {
            return Optional.empty();
        }

        @Override
        public Optional<ChebyshevEnclosure> patches(Op.Patches op) {
            return Optional.empty();
        }
    }
}
