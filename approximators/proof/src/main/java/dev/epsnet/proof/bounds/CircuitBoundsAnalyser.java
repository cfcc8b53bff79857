package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a {@link CircuitBounds}. Every comparison is written so that NaN fails it. */
final class CircuitBoundsAnalyser {
    private final Circuit flat;
    private final Deviations deviations;
    private final WireSensitivity sensitivity;
    private final List<ErrorBreakdown> inputs;

    private CircuitBoundsAnalyser(
            Circuit flat, Deviations deviations, List<Interval> ranges, List<ErrorBreakdown> inputs) {
        require(
                flat.ops().stream()
                        .allMatch(op ->
                                !(op instanceof Op.Block || op instanceof Op.Patches || op instanceof Op.Product)),
                "the circuit has an operation that this proof does not cover");
        this.flat = flat;
        this.deviations = deviations;
        this.inputs = inputs;
        this.sensitivity = new WireSensitivity(
                flat,
                ranges,
                (wire, argument) -> Rounding.sumUp(deviations.approximation(wire), deviations.rounding(wire)));
        for (Op op : flat.ops()) {
            if (op instanceof Op.Square square) {
                require(
                        sensitivity.range(square.wire()).magnitude() <= square.range(),
                        "a square's argument may leave its range");
            }
        }
    }

    /** {@code later} is the rounding that enclosing gates add to each output. */
    static CircuitBounds analyse(
            Circuit circuit,
            Deviations deviations,
            List<Interval> ranges,
            List<ErrorBreakdown> inputs,
            List<Double> later) {
        int last = circuit.ops().size() - 1;
        if (last < 0 || !(circuit.ops().get(last) instanceof Op.Patches patches)) {
            return new CircuitBoundsAnalyser(circuit, deviations, ranges, inputs).leaf(later);
        }
        int first = circuit.wires() - patches.width();
        require(
                circuit.outputs()
                        .equals(IntStream.range(first, circuit.wires()).boxed().toList()),
                "a gate's results are not the circuit's outputs");
        Circuit before = new Circuit(circuit.inputs(), circuit.ops().subList(0, last), patches.arguments());
        return new CircuitBoundsAnalyser(before, deviations, ranges, inputs).fork(patches, later);
    }

    private CircuitBounds.LeafBounds leaf(List<Double> later) {
        List<Interval> ranges = new ArrayList<>();
        List<ErrorBreakdown> discrepancies = new ArrayList<>();
        for (int output = 0; output < flat.outputs().size(); output++) {
            double reading = deviations.outputRounding(output);
            ranges.add(sensitivity.range(flat.outputs().get(output)).widen(reading));
            discrepancies.add(
                    discrepancy(output).plus(ErrorBreakdown.ofRounding(Rounding.sumUp(reading, later.get(output)))));
        }
        return new CircuitBounds.LeafBounds(flat, ranges, discrepancies);
    }

    private CircuitBounds.GateBounds fork(Op.Patches patches, List<Double> later) {
        if (!(patches.gate() instanceof Gate.Nearest gate)) {
            throw new UnprovedException("the circuit has a gate that this proof does not cover");
        }
        int op = flat.ops().size();
        List<Interval> argumentRanges =
                flat.outputs().stream().map(sensitivity::range).toList();
        List<ErrorBreakdown> arguments = IntStream.range(0, flat.outputs().size())
                .mapToObj(this::discrepancy)
                .toList();
        List<Interval> ranges = new ArrayList<>();
        List<Double> afterPatches = new ArrayList<>();
        for (int output = 0; output < gate.outputs(); output++) {
            double joining =
                    Rounding.sumUp(deviations.rounding(flat.wires() + output), deviations.outputRounding(output));
            ranges.add(gate.ranges().get(output).widen(joining));
            afterPatches.add(Rounding.sumUp(joining, later.get(output)));
        }
        double driftLimit = driftLimit(gate, arguments, deviations.gap(op));
        List<CircuitBounds> patchBounds = new ArrayList<>();
        for (Circuit body : patches.bodies()) {
            CircuitBounds patch =
                    analyse(body, deviations.body(op, patchBounds.size()), argumentRanges, arguments, afterPatches);
            for (int output = 0; output < gate.outputs(); output++) {
                require(
                        gate.ranges().get(output).contains(patch.ranges().get(output)),
                        "a patch may leave its gate's range");
            }
            driftLimit = Math.min(driftLimit, patch.driftLimit());
            patchBounds.add(patch);
        }
        return new CircuitBounds.GateBounds(flat, ranges, driftLimit, gate, patchBounds);
    }

    private static double driftLimit(Gate.Nearest gate, List<ErrorBreakdown> arguments, double gapRounding) {
        ErrorBreakdown score = gate.scores().stream()
                .map(map -> ErrorBreakdown.of(map, arguments::get))
                .reduce(ErrorBreakdown.NONE, ErrorBreakdown::worse);
        double spare =
                (CircuitBounds.OPEN_MARGINS - 1) * gate.margin() - Rounding.inflate(gapRounding + 2 * score.total());
        require(gapRounding <= gate.margin() / 2 && spare > 0, "rounding is too large for a gate's margin");
        return spare / Rounding.inflate(2 * score.slope());
    }

    private ErrorBreakdown discrepancy(int output) {
        double[] gains = sensitivity.gains(output);
        ErrorBreakdown sum = ErrorBreakdown.NONE;
        for (int wire = 0; wire < gains.length; wire++) {
            sum = sum.plus(
                    gains[wire], new ErrorBreakdown(0, deviations.approximation(wire), deviations.rounding(wire), 0));
            if (wire < flat.inputs()) {
                sum = sum.plus(gains[wire], inputs.get(wire));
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
