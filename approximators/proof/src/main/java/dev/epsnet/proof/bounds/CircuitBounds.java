package dev.epsnet.proof.bounds;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A circuit of nested gates, taken apart, with its claims checked for every input whatever: each square's argument is
 * in range, each patch stays within its gate's range, and rounding cannot close the best patch.
 *
 * <p>It follows that, for inputs within {@link #driftLimit()} of some point, each output of the real network lies
 * between the lowest and the highest ideal value, at that point, of the leaves whose gaps there are all under {@link
 * #OPEN_MARGINS} margins, each widened by its own discrepancy.
 */
public sealed interface CircuitBounds {
    /** A patch is open within one margin of the best score. A second margin is left for errors in the gap. */
    double OPEN_MARGINS = 2;

    /** The operations that come before any gate. Their outputs are the results of a leaf, or the arguments of a fork. */
    Circuit flat();

    /** Holds each real output. */
    List<Interval> ranges();

    /** How far the inputs may be off before a closed patch could open. */
    double driftLimit();

    /** This and all that is nested in it. */
    Stream<CircuitBounds> parts();

    default Stream<LeafBounds> leaves() {
        return parts().filter(LeafBounds.class::isInstance).map(LeafBounds.class::cast);
    }

    /**
     * Bounds a circuit whose inputs are already off by those discrepancies.
     *
     * @throws UnprovedException if a claim cannot be shown, or the circuit has another shape
     */
    static CircuitBounds of(Circuit circuit, Deviations deviations, List<ErrorBreakdown> inputs) {
        return CircuitBoundsAnalyser.analyse(
                circuit,
                deviations,
                Collections.nCopies(circuit.inputs(), Interval.ALL),
                inputs,
                Collections.nCopies(circuit.outputs().size(), 0.0));
    }

    /** Bounds a circuit whose inputs are exact, with slopes for all of them moving at once. */
    static CircuitBounds of(Circuit circuit, Deviations deviations) {
        return of(circuit, deviations, Collections.nCopies(circuit.inputs(), ErrorBreakdown.INPUT));
    }

    /** For each input, the most that the circuit's first output moves with that input alone. */
    static double[] slopes(Circuit circuit, Deviations deviations) {
        double[] slopes = new double[circuit.inputs()];
        for (int input = 0; input < slopes.length; input++) {
            List<ErrorBreakdown> inputs = new ArrayList<>(Collections.nCopies(slopes.length, ErrorBreakdown.NONE));
            inputs.set(input, ErrorBreakdown.INPUT);
            slopes[input] = of(circuit, deviations, inputs).worst(0).slope();
        }
        return slopes;
    }

    /** A discrepancy that covers that output of every leaf. */
    default ErrorBreakdown worst(int output) {
        return leaves().map(leaf -> leaf.discrepancies().get(output))
                .reduce(ErrorBreakdown.NONE, ErrorBreakdown::worse);
    }

    /** A patch with no gate inside, and how far the network's outputs may be from its ideal values where it wins. */
    record LeafBounds(Circuit flat, List<Interval> ranges, List<ErrorBreakdown> discrepancies)
            implements CircuitBounds {
        @Override
        public double driftLimit() {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Stream<CircuitBounds> parts() {
            return Stream.of(this);
        }
    }

    /** A gate and its patches. */
    record GateBounds(
            Circuit flat, List<Interval> ranges, double driftLimit, Gate.Nearest gate, List<CircuitBounds> patches)
            implements CircuitBounds {
        @Override
        public Stream<CircuitBounds> parts() {
            return Stream.concat(Stream.of(this), patches.stream().flatMap(CircuitBounds::parts));
        }
    }
}
