package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import java.util.stream.IntStream;

/**
 * The neurons of a {@link SawtoothProduct}. Unlike a lone square's, no sum here is merged into its readers or lifted.
 * When a factor is zero the two squares then go through the very same numbers, in sums that are exact or have two
 * terms, and cancel to the last bit in any order of summation.
 */
final class ProductGadget {
    private ProductGadget() {}

    /** The product of two factors, each as {@link NeuronGraph#factor} gives it. */
    static RoundedSum product(NeuronGraph graph, NeuronSum left, NeuronSum right, int teeth) {
        NeuronSum product = graph.together(() -> graph.pair(graph.combine(
                1, square(graph, left, 0.5, right, teeth), -1, square(graph, left, -0.5, right, teeth), 0)));
        // The closed form has a few roundings of its own.
        return new RoundedSum(
                product,
                SquareGadget.ROUNDING_GAIN * graph.takeRounding()
                        + Rounding.error(16, 1 + product.range().magnitude()));
    }

    /** Whether the first layer scales the factors without rounding, so that a fused multiply-add changes nothing. */
    static boolean scalesExactly(NeuronSum factor) {
        return IntStream.range(0, factor.sum().size())
                .mapToDouble(term -> Math.abs(factor.sum().weight(term)))
                .allMatch(weight -> weight == Math.scalb(1.0, Math.getExponent(weight)));
    }

    /** The broken line at the size of half of {@code left} plus that share of {@code right}. */
    private static NeuronSum square(NeuronGraph graph, NeuronSum left, double share, NeuronSum right, int teeth) {
        NeuronSum mean = graph.combine(0.5, left, share, right, 0);
        NeuronSum size =
                graph.directly(() -> graph.combine(1, graph.relu(mean), 1, graph.relu(graph.combine(-1, mean, 0)), 0));
        Interval range = new Interval(0, mean.range().magnitude());
        NeuronSum unfolded = graph.within(size, range, SquareGadget.ROUNDING_GAIN);
        NeuronSum tooth = graph.pass(unfolded);
        NeuronSum rest = tooth;
        for (int level = 1; level <= teeth; level++) {
            NeuronSum excess = graph.relu(graph.combine(1, unfolded, -Math.scalb(1.0, 1 - 2 * level)));
            NeuronSum carried = graph.pass(graph.within(rest, range, SquareGadget.ROUNDING_GAIN));
            Interval belowPeak = new Interval(Double.NEGATIVE_INFINITY, Math.scalb(1.0, -2 * level));
            unfolded = graph.within(graph.combine(0.5, tooth, -1, excess, 0), belowPeak, SquareGadget.ROUNDING_GAIN);
            tooth = graph.relu(unfolded);
            rest = graph.combine(1, carried, -1, tooth, 0);
        }
        return graph.pass(graph.within(rest, range, SquareGadget.ROUNDING_GAIN));
    }
}
