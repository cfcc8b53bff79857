package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.approximators.sawtooth.Sawtooth;
import java.util.ArrayList;
import java.util.List;

/**
 * The neurons of a {@link Sawtooth}. On [0, 1], t² is t less a series of ever smaller teeth, each a tent of the one
 * before: with y a tooth of height 2c, the next is {@code y/2 - relu(y - c)}.
 */
final class SquareGadget {
    /** An error in one neuron reaches the result at most doubled, and a copy of the neuron may double that again. */
    static final double ROUNDING_GAIN = 4;

    private SquareGadget() {}

    /** A plain ReLU copies exactly. In float64 that is not worth a difference from the other gadgets. */
    private static double gain(Graph graph) {
        return graph.isPlainFloat32() ? ROUNDING_GAIN / 2 : ROUNDING_GAIN;
    }

    static Rounded square(Graph graph, Form argument, Sawtooth sawtooth) {
        double height = sawtooth.range() * sawtooth.range();
        // Scaled by the range, the teeth come out in the result's own units.
        Form scaled = graph.combine(sawtooth.range(), argument, 0);
        Form shared = scaled.sum().size() > 2 ? graph.hold(scaled) : scaled;
        Form bounded = graph.within(shared, Interval.UNIT.times(height), gain(graph));
        List<Form> terms = new ArrayList<>();
        Affine sum = graph.together(() -> series(graph, bounded, height, sawtooth, terms));
        // The height is itself rounded, and the closed form has a few roundings of its own.
        double inTeeth = gain(graph) * graph.takeRounding() + Rounding.error(8, height);
        Interval range = new Interval(0, height).plus(-sawtooth.error()).widen(inTeeth);
        Form result = graph.within(graph.combine(sum, terms), range, 1);
        return new Rounded(result, inTeeth + graph.takeRounding());
    }

    /** Adds the teeth to the terms, and returns the map of them that is the square. */
    private static Affine series(Graph graph, Form argument, double height, Sawtooth sawtooth, List<Form> terms) {
        Form positive = graph.relu(argument);
        Form negative = graph.relu(graph.combine(-1, argument, 0));
        Form tooth = graph.combine(1, positive, 1, negative, 0);
        double[] weights = new double[sawtooth.teeth() + 1];
        double sign = 1;
        double top = height;
        for (int level = 1; level < sawtooth.teeth(); level++) {
            tooth = graph.within(tooth, new Interval(0, top), gain(graph));
            Form copy = graph.pass(tooth);
            weights[terms.size()] = sign;
            terms.add(copy);
            tooth = graph.combine(0.5, copy, -1, graph.relu(graph.combine(1, tooth, -top / 2)), 0);
            sign = -1;
            top /= 4;
        }
        // The last tooth is never needed by itself, so it goes straight into the sum and saves a neuron.
        weights[terms.size()] = sawtooth.teeth() == 0 ? sign : sign - 0.5;
        terms.add(tooth);
        if (sawtooth.teeth() > 0) {
            weights[terms.size()] = 1;
            terms.add(graph.relu(graph.combine(1, graph.within(tooth, new Interval(0, top), gain(graph)), -top / 2)));
        }
        return Affine.dense(weights, -sawtooth.error());
    }
}
