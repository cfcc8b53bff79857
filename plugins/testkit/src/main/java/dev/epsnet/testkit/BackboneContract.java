package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What epsnet relies on in a {@link Backbone}. Proofs take its deviations on trust. */
public abstract class BackboneContract extends ExtensionContract<Backbone> {
    private static final double ROUNDING = 1e-9;
    private static final int POINTS = 100;
    private static final List<Op.Square> SQUARES = List.of(new Op.Square(0, 1, 1e-2), new Op.Square(0, 7.3, 1e-4));

    protected BackboneContract() {
        super(ExtensionKind.BACKBONE);
    }

    /** Small problems that it should solve, each with its construction. */
    protected List<Problem> problems() {
        List<Problem> small = ReferencePoints.smallProblems();
        return List.of(
                small.get(0).construction("compose"),
                small.get(1).construction("compose"),
                small.get(2).construction("compact").option("charts", "flat"));
    }

    @Test
    public void itsSquareIsWithinItsToleranceAndItsDeviations() {
        Backbone backbone = extension();
        for (Op.Square square : SQUARES) {
            Interval range = Interval.UNIT.times(square.range());
            Backbone.Lowering lowering =
                    backbone.lower(new Circuit(1, List.of(square), List.of(1)), List.of(range), relu());
            Network network = lowering.network();
            double[] arguments = new SplittableRandom(1)
                    .doubles(POINTS, range.low(), range.high())
                    .toArray();
            double[] closedForm = new double[POINTS];
            backbone.square(square).apply(arguments, closedForm, POINTS);
            for (int i = 0; i < POINTS; i++) {
                double t = arguments[i];
                double literal = LiteralEvaluator.evaluate(network, new double[] {t})[0];
                assertThat(literal)
                        .as("the network's square of %s", t)
                        .isCloseTo(t * t, within(square.tolerance() + ROUNDING));
                assertThat(closedForm[i]).as("the kernel's square of %s", t).isCloseTo(literal, within(ROUNDING));
                assertThat(backbone.square(square).at(t))
                        .as("the kernel's square of %s alone", t)
                        .isEqualTo(closedForm[i]);
                lowering.deviations()
                        .ifPresent(stated -> assertThat(Math.abs(Math.fma(-t, t, literal)))
                                .as("the deviation at %s", t)
                                .isLessThanOrEqualTo(2 * square.range() * stated.rounding(0)
                                        + stated.approximation(1)
                                        + stated.rounding(1)
                                        + stated.outputRounding(0)));
            }
        }
    }

    @Test
    public void itsNetworksAndTheFastEvaluatorAgreeAndMeetTheTolerance() {
        Epsnet epsnet = epsnet();
        for (Problem problem : problems()) {
            Model model = epsnet.build(using(problem));
            ReferencePoints reference = ReferencePoints.of(epsnet, problem, POINTS);
            reference.assertMetBy(model);
            double[][] literal = model.predictLiterally(reference.points());
            double[][] fast = model.predict(reference.points());
            for (int i = 0; i < POINTS; i++) {
                assertThat(fast[i])
                        .as("the fast evaluator against the network")
                        .containsExactly(literal[i], within(ROUNDING));
            }
        }
    }

    @Test
    public void aPlainChainHasTheStatedSizeWidthsAndRanges() {
        Epsnet epsnet = epsnet();
        for (Problem problem : problems()) {
            Backbone.Lowering lowering =
                    StoredModel.from(epsnet.build(using(problem))).lowering();
            lowering.widths().ifPresent(widths -> {
                Network network = lowering.network();
                List<SparseAffine> layers = affineLayers(network);
                assertThat(widths)
                        .as("the widths")
                        .isEqualTo(layers.stream()
                                .map(layer -> (long) layer.rows())
                                .toList());
                assertThat(lowering.size()).as("the size").isEqualTo(count(layers));
                lowering.neuronRanges()
                        .ifPresent(ranges -> Arrays.stream(ReferencePoints.of(epsnet, problem, POINTS)
                                        .points())
                                .forEach(point -> assertWithin(ranges, network, point)));
            });
        }
    }

    private Activation relu() {
        return make(ExtensionKind.ACTIVATION, "relu", Spec.EMPTY);
    }

    private static List<SparseAffine> affineLayers(Network network) {
        List<Layer> layers = network.layers();
        assertThat(layers.size()).as("the layers of a plain chain").isOdd();
        for (int i = 0; i < layers.size(); i++) {
            assertThat(layers.get(i))
                    .as("layer %d", i)
                    .isInstanceOf(i % 2 == 0 ? SparseAffine.class : Layer.Activate.class);
        }
        return layers.stream()
                .filter(SparseAffine.class::isInstance)
                .map(SparseAffine.class::cast)
                .toList();
    }

    private static NetworkSize count(List<SparseAffine> layers) {
        double[] sizes = layers.stream()
                .flatMapToDouble(layer -> DoubleStream.concat(
                        IntStream.range(0, layer.start(layer.rows())).mapToDouble(layer::weight),
                        IntStream.range(0, layer.rows()).mapToDouble(layer::bias)))
                .filter(weight -> weight != 0)
                .map(Math::abs)
                .toArray();
        long hidden = layers.stream()
                .limit(layers.size() - 1L)
                .mapToLong(SparseAffine::rows)
                .sum();
        return new NetworkSize(
                sizes.length, hidden, layers.size(), Arrays.stream(sizes).max().orElse(0));
    }

    private static void assertWithin(List<List<Interval>> ranges, Network network, double[] point) {
        double[] values = point;
        for (int i = 0; i < network.layers().size(); i++) {
            values = LiteralEvaluator.evaluate(
                    new Network(values.length, List.of(network.layers().get(i))), values);
            for (int row = 0; i % 2 == 0 && row < values.length; row++) {
                Interval range = ranges.get(i / 2).get(row);
                if (!range.contains(values[row])) {
                    fail(
                            "Row %d of affine layer %d is %s, outside its stated range %s.",
                            row, i / 2, values[row], range);
                }
            }
        }
    }
}
