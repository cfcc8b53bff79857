package dev.epsnet.runtime.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.backbones.deeprelu.DeepReluBackbone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The product of two sawtooth squares, in the literal network. */
class LiteralProductTest {
    private static final Backbone BACKBONE = new DeepReluBackbone();

    private static Circuit product(int teeth) {
        CircuitBuilder builder = new CircuitBuilder(2);
        return builder.build(List.of(builder.product(Affine.of(0), 1, Affine.of(1), 1, Math.pow(4, -teeth - 1))));
    }

    private static Network network(int teeth) {
        return BACKBONE.lower(
                        product(teeth), Collections.nCopies(2, new Interval(-1e12, 1e12)), EvaluatorsTest.activation(0))
                .network();
    }

    @Test
    void matchesTheReferenceValues() {
        // The product of a number with itself is one square, less that of zero.
        assertThat(LiteralEvaluator.evaluate(network(3), new double[] {0.3, 0.3})[0])
                .isCloseTo(0.09375, within(1e-15));
        assertThat(LiteralEvaluator.evaluate(network(3), new double[] {0.3, 0.7})[0])
                .isCloseTo(0.20625, within(1e-15));
    }

    @Property(seed = "1", tries = 200)
    void isWithinItsToleranceAndOneOnTheSquare(@ForAll long seed, @ForAll @IntRange(max = 20) int teeth) {
        double[] point = new SplittableRandom(seed).doubles(2, -1, 1).toArray();
        assertThat(LiteralEvaluator.evaluate(network(teeth), point)[0])
                .isCloseTo(point[0] * point[1], within(Math.pow(4, -teeth - 1) + 1e-15))
                .isBetween(-1.0, 1.0);
    }

    @Property(seed = "1", tries = 300)
    void isExactlyZeroOnTheAxesInAnyOrderOfSummation(@ForAll long seed, @ForAll @IntRange(max = 27) int teeth) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] values = new double[2];
        values[random.nextInt(2)] =
                random.nextDouble(-1, 1) * Math.pow(10, random.nextBoolean() ? 0 : random.nextInt(-8, 12));
        for (Layer layer : network(teeth).layers()) {
            values = layer instanceof SparseAffine affine
                    ? shuffled(affine, values, new Random(seed))
                    : Arrays.stream(values).map(value -> Math.max(0, value)).toArray();
        }
        assertThat(Math.abs(values[0])).isZero();
    }

    private static double[] shuffled(SparseAffine layer, double[] values, Random random) {
        double[] sums = new double[layer.rows()];
        for (int row = 0; row < sums.length; row++) {
            List<Double> terms = new ArrayList<>(List.of(layer.bias(row)));
            IntStream.range(layer.start(row), layer.end(row))
                    .forEach(entry -> terms.add(layer.weight(entry) * values[layer.column(entry)]));
            Collections.shuffle(terms, random);
            for (double term : terms) {
                sums[row] += term;
            }
        }
        return sums;
    }
}
