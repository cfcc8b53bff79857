package dev.epsnet.approximators.bounds;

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
public sealed interface Survey {
    /** A patch is open within one margin of the best score. A second margin is left for errors in the gap. */
    double OPEN_MARGINS = 2;

    /** The operations that come before any gate. Their outputs are the results of a leaf, or the arguments of a fork. */
    Circuit flat();

    /** Holds each real output. */
    List<Interval> ranges();

    /** How far the inputs may be off before a closed patch could open. */
    double driftLimit();

    /** This and all that is nested in it. */
    Stream<Survey> parts();

    default Stream<Leaf> leaves() {
        return parts().filter(Leaf.class::isInstance).map(Leaf.class::cast);
    }

    /**
     * Surveys a circuit whose inputs are already off by those discrepancies.
     *
     * @throws UnprovedException if a claim cannot be shown, or the circuit has another shape
     */
    static Survey of(Circuit circuit, Deviations deviations, List<Discrepancy> inputs) {
        return Surveyor.survey(
                circuit,
                deviations,
                Collections.nCopies(circuit.inputs(), Interval.ALL),
                inputs,
                Collections.nCopies(circuit.outputs().size(), 0.0));
    }

    /** Surveys a circuit whose inputs are exact, with slopes for all of them moving at once. */
    static Survey of(Circuit circuit, Deviations deviations) {
        return of(circuit, deviations, Collections.nCopies(circuit.inputs(), Discrepancy.INPUT));
    }

    /** For each input, the most that the circuit's first output moves with that input alone. */
    static double[] slopes(Circuit circuit, Deviations deviations) {
        double[] slopes = new double[circuit.inputs()];
        for (int input = 0; input < slopes.length; input++) {
            List<Discrepancy> inputs = new ArrayList<>(Collections.nCopies(slopes.length, Discrepancy.NONE));
            inputs.set(input, Discrepancy.INPUT);
            slopes[input] = of(circuit, deviations, inputs).worst(0).slope();
        }
        return slopes;
    }

    /** A discrepancy that covers that output of every leaf. */
    default Discrepancy worst(int output) {
        return leaves().map(leaf -> leaf.discrepancies().get(output)).reduce(Discrepancy.NONE, Discrepancy::worse);
    }

    /** A patch with no gate inside, and how far the network's outputs may be from its ideal values where it wins. */
    record Leaf(Circuit flat, List<Interval> ranges, List<Discrepancy> discrepancies) implements Survey {
        @Override
        public double driftLimit() {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public Stream<Survey> parts() {
            return Stream.of(this);
        }
    }

    /** A gate and its patches. */
    record Fork(Circuit flat, List<Interval> ranges, double driftLimit, Gate.Nearest gate, List<Survey> patches)
            implements Survey {
        @Override
        public Stream<Survey> parts() {
            return Stream.concat(Stream.of(this), patches.stream().flatMap(Survey::parts));
        }
    }
}
