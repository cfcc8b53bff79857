package dev.epsnet.runtime.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.backbones.deeprelu.DeepReluBackbone;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.runtime.ModelFixtures;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Holds the fast evaluator, the literal network, the counted size and the rounding bounds to one another. */
class EvaluatorsTest {
    private static final int INPUTS = 3;
    private static final int OUTPUTS = 2;
    private static final Backbone BACKBONE = new DeepReluBackbone();
    private static final List<Interval> INPUT_RANGES = Collections.nCopies(INPUTS, new Interval(-3, 3));

    /** Every patch's outputs stay within this, which a random gate may therefore claim. */
    private static final Interval PATCH_RANGE = new Interval(-50, 50);

    @Property(seed = "1", tries = 150)
    void theFastEvaluatorComputesTheLiteralNetwork(
            @ForAll long seed, @ForAll @IntRange(max = 2) int nesting, @ForAll @IntRange(max = 2) int slopeIndex) {
        SplittableRandom random = new SplittableRandom(seed);
        Circuit circuit = circuit(random, nesting, OUTPUTS);
        Backbone.Lowering lowering =
                BACKBONE.lower(circuit, INPUT_RANGES, activation(new double[] {0, 0.1, 0.9}[slopeIndex]));
        Network network = lowering.network();
        double[][] points = points(random, 40);
        double[][] fast = new FastEvaluator(circuit, BACKBONE, Workers.SERIAL).evaluate(points);
        for (int i = 0; i < points.length; i++) {
            assertThat(LiteralEvaluator.evaluate(network, points[i])).containsExactly(fast[i], within(1e-8));
        }
        assertThat(measured(network)).isEqualTo(lowering.size());
    }

    @Property(seed = "1", tries = 100)
    void theyDifferByNoMoreThanTheProvedRounding(@ForAll long seed, @ForAll boolean leaky) {
        SplittableRandom random = new SplittableRandom(seed);
        CircuitBuilder builder = new CircuitBuilder(INPUTS);
        Affine chebyshev = builder.clamp(mix(random, builder.inputs()), Interval.UNIT);
        for (int stage = random.nextInt(1, 5); stage > 0; stage--) {
            chebyshev = builder.square(chebyshev, 1.01, Math.pow(10, -random.nextInt(6, 15)))
                    .times(2)
                    .plus(-1);
        }
        Circuit circuit = builder.build(List.of(chebyshev));
        Backbone.Lowering lowering = BACKBONE.lower(circuit, INPUT_RANGES, activation(leaky ? 0.5 : 0));
        double rounding = CircuitBounds.of(circuit, lowering.deviations().orElseThrow())
                .worst(0)
                .rounding();
        assertThat(rounding).isLessThan(1e-9);
        Network network = lowering.network();
        double[][] points = points(random, 200);
        double[][] fast = new FastEvaluator(circuit, BACKBONE, Workers.SERIAL).evaluate(points);
        for (int i = 0; i < points.length; i++) {
            assertThat(LiteralEvaluator.evaluate(network, points[i])).containsExactly(fast[i], within(rounding));
        }
    }

    @Test
    void aPointsResultDependsNeitherOnItsBatchNorOnTheThreads() {
        SplittableRandom random = new SplittableRandom(1);
        Circuit circuit = circuit(random, 2, OUTPUTS);
        double[][] points = points(random, 10_001);
        double[][] together = new FastEvaluator(circuit, BACKBONE, new ThreadWorkers(3)).evaluate(points);
        FastEvaluator single = new FastEvaluator(circuit, BACKBONE, Workers.SERIAL);
        assertThat(together)
                .isDeepEqualTo(Arrays.stream(points)
                        .map(point -> single.evaluate(new double[][] {point})[0])
                        .toArray(double[][]::new));
    }

    @Property(seed = "1", tries = 40)
    void mapsOfWidePointsAreExactAndHideNoBadInput(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 150) int inputs,
            @ForAll @IntRange(min = 1, max = 50) int count) {
        SplittableRandom random = new SplittableRandom(seed);
        // No map reads the last input.
        List<Affine> maps = Stream.generate(() -> Affine.dense(
                        random.doubles(random.nextInt(inputs), -1, 1).toArray(), random.nextDouble()))
                .limit(count)
                .toList();
        FastEvaluator evaluator = new FastEvaluator(new CircuitBuilder(inputs).build(maps), BACKBONE, Workers.SERIAL);
        double[][] points = Stream.generate(() -> random.doubles(inputs).toArray())
                .limit(37)
                .toArray(double[][]::new);
        points[0][inputs - 1] = Double.POSITIVE_INFINITY;
        double[][] values = evaluator.evaluate(points);
        assertThat(Arrays.stream(values[0])).hasSize(count).allMatch(value -> value.isNaN());
        for (int i = 1; i < points.length; i++) {
            double[] point = points[i];
            assertThat(values[i])
                    .containsExactly(
                            maps.stream().mapToDouble(map -> map.at(point)).toArray(), within(1e-12))
                    .isEqualTo(evaluator.evaluate(new double[][] {point})[0]);
        }
    }

    @Property(seed = "1", tries = 40)
    void longSumsThatRunTogetherKeepTheirValues(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        CircuitBuilder builder = new CircuitBuilder(INPUTS);
        List<Affine> basis = Stream.generate(() -> builder.relu(mix(random, builder.inputs())))
                .limit(20)
                .toList();
        List<Affine> results = new ArrayList<>(List.of(basis.get(0)));
        for (int count = random.nextInt(2, 40); count > 0; count--) {
            // Some sums also read an earlier result, and so must wait for it.
            Affine.Sum sum = new Affine.Sum().add(random.nextInt(4) == 0 ? 1 : 0, results.get(results.size() - 1));
            basis.subList(random.nextInt(14), basis.size()).forEach(term -> sum.add(random.nextGaussian(), term));
            results.add(builder.clamp(sum.toAffine(), Interval.UNIT.times(5)));
        }
        Circuit circuit = builder.build(results);
        Network network = BACKBONE.lower(circuit, INPUT_RANGES, activation(0)).network();
        double[][] points = points(random, 10);
        double[][] fast = new FastEvaluator(circuit, BACKBONE, Workers.SERIAL).evaluate(points);
        for (int i = 0; i < points.length; i++) {
            assertThat(fast[i]).containsExactly(LiteralEvaluator.evaluate(network, points[i]), within(1e-10));
        }
    }

    @Test
    void aPointCostsOnlyItsOpenPatchesHoweverManyThereAre() {
        HatGrid grid = new HatGrid(new Lattice(3, 1_000, Double.POSITIVE_INFINITY), 0, 1, 20);
        List<Integer> asked = new ArrayList<>();
        CircuitBuilder builder = new CircuitBuilder(3);
        IntFunction<double[]> rows = patch -> {
            asked.add(patch);
            return HatGrid.row(
                    grid.nodes().node(patch), List.of(new double[] {grid.nodes().node(patch)[1]}));
        };
        Circuit circuit = builder.build(grid.sum(builder, builder.inputs(), rows, new double[] {2_000}));
        assertThat(new FastEvaluator(circuit, BACKBONE, Workers.SERIAL)
                        .evaluate(new double[][] {{0.1234, 0.5678, 0.9012}})[0][0])
                .isCloseTo(567.8, within(1e-6));
        assertThat(asked).hasSize(8);
    }

    @Test
    void workersRethrowTheFirstFailure() {
        assertThatThrownBy(() -> new ThreadWorkers(4).forEach(1000, job -> {
                    if (job >= 500) {
                        throw new BadInputException("job " + job);
                    }
                }))
                .hasMessage("job 500");
    }

    static Activation activation(double slope) {
        return ModelFixtures.EPSNET
                .service(ExtensionCatalog.class)
                .create(ExtensionKind.ACTIVATION, "leaky-relu", Spec.EMPTY.with("slope", slope), Map.of())
                .extension();
    }

    private static double[][] points(SplittableRandom random, int count) {
        return Stream.generate(() -> random.doubles(INPUTS, -3, 3).toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    /** Every kind of operation, on values that all stay within about [-3, 3]. */
    private static Circuit circuit(SplittableRandom random, int nesting, int outputs) {
        CircuitBuilder builder = new CircuitBuilder(INPUTS);
        List<Affine> values = new ArrayList<>(builder.inputs());
        for (int count = random.nextInt(1, 8); count > 0; count--) {
            Affine argument = mix(random, values);
            values.add(
                    switch (random.nextInt(5)) {
                        case 4 ->
                            builder.product(argument, 1, mix(random, values), 2, Math.pow(10, -random.nextInt(9)))
                                    .times(0.5);
                        case 0 -> builder.shared(argument);
                        case 1 -> builder.relu(argument);
                        case 2 -> builder.clamp(argument, new Interval(-random.nextDouble(), random.nextDouble()));
                        default ->
                            builder.square(argument, 3.5, Math.pow(10, 1 - random.nextInt(10)))
                                    .times(0.25);
                    });
        }
        if (nesting > 0) {
            List<Affine> arguments =
                    Stream.generate(() -> mix(random, values)).limit(INPUTS).toList();
            values.add(Affine.of(builder.add(
                    new Op.Block(arguments.stream().map(builder::wire).toList(), circuit(random, nesting - 1, 1), 0))));
            values.addAll(patches(builder, arguments, random, nesting - 1));
            values.addAll(hats(builder, arguments, random));
        }
        return builder.build(Stream.generate(() -> mix(random, values)
                        .plus(0.5, values.get(values.size() - 1))
                        .times(0.6))
                .limit(outputs)
                .toList());
    }

    private static List<Affine> patches(
            CircuitBuilder builder, List<Affine> arguments, SplittableRandom random, int nesting) {
        List<Family> families = new ArrayList<>(Stream.generate(() -> Family.of(circuit(random, nesting, OUTPUTS)))
                .limit(random.nextInt(1, 4))
                .toList());
        families.add(new Family(circuit(random, 0, OUTPUTS), new int[] {0}, 2, patch -> new double[] {0.01 * patch}));
        List<Affine> scores = Stream.generate(
                        () -> Affine.dense(random.doubles(INPUTS, -1, 1).toArray(), 0))
                .limit(families.size() + 1L)
                .toList();
        return builder.patches(
                arguments, new Gate.Nearest(scores, 0.3, Collections.nCopies(OUTPUTS, PATCH_RANGE)), families);
    }

    /** A grid that has lost its corners, and in which some coefficients are zero. */
    private static List<Affine> hats(CircuitBuilder builder, List<Affine> arguments, SplittableRandom random) {
        HatGrid grid = new HatGrid(new Lattice(2, 2, 0.6), random.nextInt(3), OUTPUTS, random.nextInt(6));
        List<double[]> rows = IntStream.range(0, grid.nodes().size())
                .mapToObj(node -> HatGrid.row(
                        grid.nodes().node(node),
                        Stream.generate(() -> random.doubles(grid.terms(), -0.2, 0.3)
                                        .map(each -> Math.min(each, 0))
                                        .toArray())
                                .limit(OUTPUTS)
                                .toList()))
                .toList();
        return grid.sum(builder, arguments.subList(0, 2), rows::get, new double[] {3, 3});
    }

    private static Affine mix(SplittableRandom random, List<Affine> values) {
        int terms = random.nextInt(1, 7);
        Affine.Sum sum = new Affine.Sum().add(random.nextDouble(-0.2, 0.2));
        for (int term = 0; term < terms; term++) {
            sum.add(random.nextDouble(-0.9, 0.9) / terms, values.get(random.nextInt(values.size())));
        }
        return sum.toAffine();
    }

    private static NetworkSize measured(Network network) {
        List<SparseAffine> layers = network.layers().stream()
                .filter(SparseAffine.class::isInstance)
                .map(SparseAffine.class::cast)
                .toList();
        DoubleSummaryStatistics sizes = layers.stream()
                .flatMapToDouble(layer -> DoubleStream.concat(
                        IntStream.range(0, layer.end(layer.rows() - 1)).mapToDouble(layer::weight),
                        IntStream.range(0, layer.rows()).mapToDouble(layer::bias)))
                .filter(weight -> weight != 0)
                .map(Math::abs)
                .summaryStatistics();
        return new NetworkSize(
                sizes.getCount(),
                layers.stream().mapToLong(SparseAffine::rows).sum() - OUTPUTS,
                layers.size(),
                sizes.getMax());
    }
}
