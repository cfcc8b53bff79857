package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A circuit taken apart, with its claims checked for every input in range: each square's and product's arguments are in
 * range, patches stay within their gate's range, and rounding cannot close the best patch.
 *
 * <p>A circuit that ends in a {@link Gate.Nearest} is a fork, and any other is a leaf. For inputs within {@code
 * driftLimit} of some point, each output of the real network lies between the lowest and the highest ideal value, at
 * that point, of the leaves whose gaps there are all under {@link #OPEN_MARGINS} margins, each widened by its own
 * discrepancy.
 *
 * @param stem all of a leaf; or what comes before a fork's gate, whose arguments are its outputs
 * @param nested the blocks and gates within the stem, by their place in it
 * @param ranges holds each real output
 * @param discrepancies how far each real output may be from its ideal value; for a fork, that of the worst leaf
 * @param driftLimit how far the inputs may be off before a gate could act otherwise than was allowed for
 * @param patches those of a fork's gate
 */
public record CircuitBounds(
        Circuit stem,
        Map<Integer, NestedBounds> nested,
        List<Interval> ranges,
        List<ErrorBreakdown> discrepancies,
        double driftLimit,
        Optional<Gate.Nearest> gate,
        List<CircuitBounds> patches) {
    /** A patch is open within one margin of the best score. A second margin is left for errors in the gap. */
    public static final double OPEN_MARGINS = 2;

    /**
     * The bodies of a block or a gate, each as a leaf.
     *
     * @param leeway for a gate that adds, how far each value that it hands its patches may be from the ideal one
     */
    public record NestedBounds(List<CircuitBounds> bodies, List<Double> leeway) {}

    /**
     * Bounds a circuit for real and true inputs within the ranges, with slopes for all of them moving at once.
     *
     * @throws UnprovedException if a claim cannot be shown
     */
    public static CircuitBounds of(Circuit circuit, Deviations deviations, List<Interval> inputRanges) {
        return of(circuit, deviations, inputRanges, Collections.nCopies(circuit.inputs(), ErrorBreakdown.INPUT));
    }

    /** The same for every input whatever. */
    public static CircuitBounds of(Circuit circuit, Deviations deviations) {
        return of(circuit, deviations, Collections.nCopies(circuit.inputs(), Interval.ALL));
    }

    private static CircuitBounds of(
            Circuit circuit, Deviations deviations, List<Interval> ranges, List<ErrorBreakdown> inputs) {
        return CircuitBoundsAnalyser.analyse(
                circuit,
                deviations,
                ranges,
                inputs,
                Collections.nCopies(circuit.outputs().size(), 0.0));
    }

    /** For each input, the most that the circuit's first output moves with that input alone. */
    public static double[] slopes(Circuit circuit, Deviations deviations) {
        double[] slopes = new double[circuit.inputs()];
        for (int input = 0; input < slopes.length; input++) {
            List<ErrorBreakdown> inputs = new ArrayList<>(Collections.nCopies(slopes.length, ErrorBreakdown.NONE));
            inputs.set(input, ErrorBreakdown.INPUT);
            slopes[input] = of(circuit, deviations, Collections.nCopies(slopes.length, Interval.ALL), inputs)
                    .worst(0)
                    .slope();
        }
        return slopes;
    }

    /** A discrepancy that covers that output of every leaf. */
    public ErrorBreakdown worst(int output) {
        return discrepancies.get(output);
    }

    /** This, and all the forks and leaves under it. */
    public Stream<CircuitBounds> parts() {
        return Stream.concat(Stream.of(this), patches.stream().flatMap(CircuitBounds::parts));
    }

    public Stream<CircuitBounds> leaves() {
        return parts().filter(part -> part.gate.isEmpty());
    }
}
