package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Makes a {@link CircuitBounds}, one operation at a time. The results of a block or a gate enter the rest of the circuit
 * as its inputs do: each with a range and a discrepancy. Every comparison is written so that NaN fails it.
 */
final class CircuitBoundsAnalyser implements Op.Visitor<List<CircuitBoundsAnalyser.EnteringValue>> {
    /** A factor may pass 1 by this, which enclosures add to a value that just reaches it. */
    private static final double OVERSHOOT = 0x1p-20;

    /** The part of an argument's size by which inputs may move it past a region's edge. As much again is for rounding. */
    private static final double LEEWAY = 0x1p-24;

    private final Circuit circuit;
    private final Deviations deviations;
    private final WireSensitivity sensitivity;

    /** By wire, the discrepancy with which an input or a nested result enters. */
    private final Map<Integer, ErrorBreakdown> entering = new HashMap<>();

    /** By wire, what a product errs by beyond its deviations. */
    private final double[] overshoots;

    private final Map<Integer, CircuitBounds.NestedBounds> nested = new HashMap<>();
    private double driftLimit = Double.POSITIVE_INFINITY;
    private int place;

    private CircuitBoundsAnalyser(
            Circuit circuit, Deviations deviations, List<Interval> ranges, List<ErrorBreakdown> inputs) {
        this.circuit = circuit;
        this.deviations = deviations;
        this.overshoots = new double[circuit.wires()];
        this.sensitivity =
                new WireSensitivity(circuit, (wire, argument) -> local(wire).total());
        IntStream.range(0, circuit.inputs())
                .forEach(input -> enter(new EnteringValue(ranges.get(input), inputs.get(input))));
        for (; place < circuit.ops().size(); place++) {
            List<EnteringValue> results = circuit.ops().get(place).accept(this);
            results.forEach(this::enter);
            if (results.isEmpty()) {
                sensitivity.advance();
            }
        }
    }

    /** An input, or a result of a nested operation. A visit checks an operation's claims, and gives those that it has. */
    record EnteringValue(Interval range, ErrorBreakdown discrepancy) {}

    /** {@code later} is the rounding that enclosing forks add to each output. */
    static CircuitBounds analyse(
            Circuit circuit,
            Deviations deviations,
            List<Interval> ranges,
            List<ErrorBreakdown> inputs,
            List<Double> later) {
        Optional<FinalGate<Gate.Nearest>> fork = FinalGate.of(circuit, Gate.Nearest.class);
        return fork.isPresent()
                ? new CircuitBoundsAnalyser(fork.get().stem(), deviations, ranges, inputs).fork(fork.get(), later)
                : new CircuitBoundsAnalyser(circuit, deviations, ranges, inputs).leaf(later::get);
    }

    private CircuitBounds leaf(IntToDoubleFunction later) {
        List<Interval> ranges = new ArrayList<>();
        List<ErrorBreakdown> discrepancies = new ArrayList<>();
        for (int wire : circuit.outputs()) {
            int output = ranges.size();
            double reading = deviations.outputRounding(output);
            ranges.add(sensitivity.range(wire).widen(reading));
            discrepancies.add(discrepancy(wire)
                    .plus(ErrorBreakdown.ofRounding(Rounding.sumUp(reading, later.applyAsDouble(output)))));
        }
        return new CircuitBounds(circuit, nested, ranges, discrepancies, driftLimit, Optional.empty(), List.of());
    }

    private CircuitBounds fork(FinalGate<Gate.Nearest> fork, List<Double> later) {
        Gate.Nearest gate = fork.gate();
        List<Interval> ranges = new ArrayList<>();
        List<Double> afterPatches = new ArrayList<>();
        for (int output = 0; output < gate.outputs(); output++) {
            double joining =
                    Rounding.sumUp(deviations.rounding(circuit.wires() + output), deviations.outputRounding(output));
            ranges.add(gate.ranges().get(output).widen(joining));
            afterPatches.add(Rounding.sumUp(joining, later.get(output)));
        }
        NestedOperation gated = new NestedOperation(fork.patches());
        List<CircuitBounds> patches =
                gated.bodies((body, inBody) -> analyse(body, inBody, gated.ranges, gated.errors, afterPatches));
        gated.requireChoice(gate, patches);
        List<ErrorBreakdown> worst = IntStream.range(0, gate.outputs())
                .mapToObj(output -> worst(patches, output))
                .toList();
        return new CircuitBounds(circuit, nested, ranges, worst, driftLimit, Optional.of(gate), patches);
    }

    @Override
    public List<EnteringValue> affine(Affine op) {
        return List.of();
    }

    @Override
    public List<EnteringValue> relu(Op.Relu op) {
        return List.of();
    }

    @Override
    public List<EnteringValue> clamp(Op.Clamp op) {
        return List.of();
    }

    @Override
    public List<EnteringValue> square(Op.Square op) {
        require(sensitivity.range(op.wire()).magnitude() <= op.range(), "a square's argument may leave its range");
        return List.of();
    }

    /**
     * Errors may carry a factor a little past 1. The network's product then moves at most twice as far as the factors
     * do from the unit square, and the true one as far and the product of both distances more.
     */
    @Override
    public List<EnteringValue> product(Op.Product op) {
        double past = 0;
        for (int factor : op.arguments()) {
            double excess = Math.max(0, Rounding.sumUp(sensitivity.range(factor).magnitude(), -1));
            require(excess - sensitivity.drift(factor) <= OVERSHOOT, "a product's factor may leave its range");
            past += excess;
        }
        overshoots[sensitivity.written()] = Rounding.inflate(past * (3 + past));
        return List.of();
    }

    @Override
    public List<EnteringValue> block(Op.Block op) {
        CircuitBounds body = new NestedOperation(op).leaves().get(0);
        return List.of(new EnteringValue(body.ranges().get(0), body.worst(0)));
    }

    @Override
    public List<EnteringValue> patches(Op.Patches op) {
        return op.gate().accept(new NestedOperation(op));
    }

    /** A block or a gate at the present place, with the ranges and discrepancies of what it hands its bodies. */
    private final class NestedOperation implements Gate.Visitor<List<EnteringValue>> {
        private final Op op;
        private final List<Interval> ranges = new ArrayList<>();
        private final List<ErrorBreakdown> errors = new ArrayList<>();
        private final List<Double> leeway = new ArrayList<>();

        NestedOperation(Op op) {
            this.op = op;
            for (int wire : op.arguments()) {
                ranges.add(sensitivity.range(wire));
                errors.add(discrepancy(wire));
            }
        }

        List<CircuitBounds> bodies(BiFunction<Circuit, Deviations, CircuitBounds> analysis) {
            List<CircuitBounds> bodies = new ArrayList<>();
            op.bodies().forEach(body -> bodies.add(analysis.apply(body, deviations.body(place, bodies.size()))));
            bodies.forEach(body -> driftLimit = Math.min(driftLimit, body.driftLimit()));
            return bodies;
        }

        List<CircuitBounds> leaves() {
            List<CircuitBounds> bodies =
                    bodies((body, inBody) -> new CircuitBoundsAnalyser(body, inBody, ranges, errors).leaf(output -> 0));
            nested.put(place, new CircuitBounds.NestedBounds(bodies, leeway));
            return bodies;
        }

        /** Shows that the gate's output lies between the values of the patches that may be open. */
        void requireChoice(Gate.Nearest gate, List<CircuitBounds> patches) {
            ErrorBreakdown score = worstScore(gate.scores());
            double rounding = deviations.gap(place);
            double spare =
                    (CircuitBounds.OPEN_MARGINS - 1) * gate.margin() - Rounding.inflate(rounding + 2 * score.total());
            require(rounding <= gate.margin() / 2 && spare > 0, "rounding is too large for a gate's margin");
            driftLimit = Math.min(driftLimit, spare / Rounding.inflate(2 * score.slope()));
            for (int output = 0; output < gate.outputs(); output++) {
                for (CircuitBounds patch : patches) {
                    require(
                            gate.ranges().get(output).contains(patch.ranges().get(output)),
                            "a patch may leave its gate's range");
                }
            }
        }

        @Override
        public List<EnteringValue> nearest(Gate.Nearest gate) {
            List<CircuitBounds> patches = leaves();
            requireChoice(gate, patches);
            return IntStream.range(0, gate.outputs())
                    .mapToObj(output -> new EnteringValue(
                            patches.stream()
                                    .map(patch -> patch.ranges().get(output))
                                    .reduce(Interval::hull)
                                    .orElseThrow(),
                            worst(patches, output)))
                    .toList();
        }

        @Override
        public List<EnteringValue> support(Gate.Support gate) {
            require(!gate.regions().isCut(), "it does not cover a Support gate on discs that have directions");
            allowLeeway(gate);
            return sums(gate.ranges());
        }

        @Override
        public List<EnteringValue> blend(Gate.Blend gate) {
            double rounding = deviations.gap(place);
            allowLeeway(gate);
            // The best score and a patch's own are both rounded.
            leeway.add(2 * rounding);
            errors.add(worstScore(gate.scores()).plus(ErrorBreakdown.ofRounding(rounding)));
            ranges.add(gate.scores().stream()
                    .map(score -> score.over(ranges))
                    .reduce(Interval::max)
                    .orElseThrow()
                    .widen(rounding));
            return sums(gate.ranges());
        }

        private void allowLeeway(Gate gate) {
            for (int argument = 0; argument < gate.inputs(); argument++) {
                double drift = LEEWAY * ranges.get(argument).magnitude() + Double.MIN_NORMAL;
                ErrorBreakdown error = errors.get(argument);
                leeway.add(Rounding.inflate(error.total() + 2 * drift));
                driftLimit = Math.min(driftLimit, drift / Rounding.inflate(error.slope()));
            }
        }

        private List<EnteringValue> sums(List<Interval> claimed) {
            List<CircuitBounds> patches = leaves();
            List<EnteringValue> sums = new ArrayList<>();
            for (int output = 0; output < claimed.size(); output++) {
                Interval range = Interval.ZERO;
                ErrorBreakdown error = ErrorBreakdown.NONE;
                for (CircuitBounds patch : patches) {
                    range = range.plus(patch.ranges().get(output).hull(Interval.ZERO));
                    error = error.plus(patch.worst(output));
                }
                require(
                        claimed.get(output).contains(range),
                        "the ranges of a gate's patches add up to more than its own");
                sums.add(new EnteringValue(range, error));
            }
            return sums;
        }

        private ErrorBreakdown worstScore(List<Affine> scores) {
            return scores.stream()
                    .map(map -> ErrorBreakdown.of(map, errors::get))
                    .reduce(ErrorBreakdown.NONE, ErrorBreakdown::worse);
        }
    }

    private static ErrorBreakdown worst(List<CircuitBounds> patches, int output) {
        return patches.stream().map(patch -> patch.worst(output)).reduce(ErrorBreakdown.NONE, ErrorBreakdown::worse);
    }

    private void enter(EnteringValue value) {
        entering.put(sensitivity.written(), value.discrepancy());
        sensitivity.enter(value.range());
    }

    private ErrorBreakdown local(int wire) {
        return new ErrorBreakdown(
                0, Rounding.sumUp(deviations.approximation(wire), overshoots[wire]), deviations.rounding(wire), 0);
    }

    private ErrorBreakdown discrepancy(int result) {
        double[] gains = sensitivity.gainsTo(result);
        ErrorBreakdown sum = ErrorBreakdown.NONE;
        for (int wire = 0; wire < gains.length; wire++) {
            if (gains[wire] != 0) {
                sum = sum.plus(gains[wire], local(wire))
                        .plus(gains[wire], entering.getOrDefault(wire, ErrorBreakdown.NONE));
            }
        }
        return sum;
    }

    private static void require(boolean holds, String failure) {
        if (!holds) {
            throw new UnprovedException(failure);
        }
    }
}
