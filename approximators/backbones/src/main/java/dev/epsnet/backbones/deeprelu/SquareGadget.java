package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.ArrayList;
import java.util.List;

/**
 * The neurons of a {@link SawtoothSquare}. On [0, 1], t² is t less a series of ever smaller teeth, each a tent of the one
 * before: with y a tooth of height 2c, the next is {@code y/2 - relu(y - c)}.
 */
final class SquareGadget {
    /** An error in one neuron reaches the result at most doubled, and a copy of the neuron may double that again. */
    static final double ROUNDING_GAIN = 4;

    private SquareGadget() {}

    /** A plain ReLU copies exactly. In float64 that is not worth a difference from the other gadgets. */
    private static double gain(NeuronGraph graph) {
        return graph.isPlainFloat32() ? ROUNDING_GAIN / 2 : ROUNDING_GAIN;
    }

    static RoundedSum square(NeuronGraph graph, NeuronSum argument, SawtoothSquare sawtooth) {
        double height = sawtooth.range() * sawtooth.range();
        // Scaled by the range, the teeth come out in the result's own units.
        NeuronSum scaled = graph.combine(sawtooth.range(), argument, 0);
        NeuronSum shared = scaled.sum().size() > 2 ? graph.hold(scaled) : scaled;
        NeuronSum bounded = graph.within(shared, Interval.UNIT.times(height), gain(graph));
        List<NeuronSum> terms = new ArrayList<>();
        Affine sum = graph.together(() -> series(graph, bounded, height, sawtooth, terms));
        // The height is itself rounded, and the closed form has a few roundings of its own.
        double inTeeth = gain(graph) * graph.takeRounding() + Rounding.error(8, height);
        Interval range = new Interval(0, height).plus(-sawtooth.error()).widen(inTeeth);
        NeuronSum result = graph.within(graph.combine(sum, terms), range, 1);
        return new RoundedSum(result, inTeeth + graph.takeRounding());
    }

    /** Adds the teeth to the terms, and returns the map of them that is the square. */
    private static Affine series(
            NeuronGraph graph, NeuronSum argument, double height, SawtoothSquare sawtooth, List<NeuronSum> terms) {
        NeuronSum positive = graph.relu(argument);
        NeuronSum negative = graph.relu(graph.combine(-1, argument, 0));
        NeuronSum tooth = graph.combine(1, positive, 1, negative, 0);
        double[] weights = new double[sawtooth.teeth() + 1];
        double sign = 1;
        double top = height;
        for (int level = 1; level < sawtooth.teeth(); level++) {
            tooth = graph.within(tooth, new Interval(0, top), gain(graph));
            NeuronSum copy = graph.pass(tooth);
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
