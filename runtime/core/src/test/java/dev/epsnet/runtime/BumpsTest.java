package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.backbones.transformer.narrow.NarrowTransformer;
import dev.epsnet.constructions.papers.bumps.BumpCircuit;
import dev.epsnet.constructions.papers.bumps.BumpShape;
import dev.epsnet.constructions.papers.covering.ManifoldCovering;
import dev.epsnet.constructions.papers.covering.TangentAnchor;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.runtime.internal.eval.FastEvaluator;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import dev.epsnet.runtime.internal.eval.ThreadWorkers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The network after Shen and others, against figures worked out independently. */
class BumpsTest {
    private static final Epsnet EPSNET = ModelFixtures.EPSNET;
    private static final double THICKNESS = 0.3;
    private static final Manifold SPACE = ModelFixtures.manifold(Manifolds.tube(Manifolds.sphere(2), THICKNESS));
    private static final List<Interval> RANGES =
            ManifoldExtent.of(new ManifoldDomain(SPACE)).paddedInputs();
    private static final Workers WORKERS = new ThreadWorkers(2);
    private static final Problem NOISY_CIRCLE = Problem.on(
                    Manifolds.tube(Manifolds.embedded(Manifolds.sphere(1), 4), THICKNESS))
            .target("sin(3*x1) + x2")
            .epsilon(0.1)
            .construction("bumps");

    /** Anchors on the unit sphere, or on its equator. */
    private record AnchorLayout(Manifold manifold, List<TangentAnchor> anchors, BumpShape shape) {
        static AnchorLayout of(String base, int count, String width) {
            boolean isCircle = base.equals("circle");
            List<double[]> centres = isCircle
                    ? IntStream.range(0, count)
                            .mapToObj(i -> new double[] {
                                Math.cos(2 * Math.PI * i / count), Math.sin(2 * Math.PI * i / count), 0
                            })
                            .toList()
                    : ModelFixtures.fibonacciSphere(count);
            List<TangentAnchor> anchors = centres.stream()
                    .map(z -> {
                        double ring = Math.hypot(z[0], z[1]);
                        double[] east = {-z[1] / ring, z[0] / ring, 0};
                        double[] north = {-z[2] * east[1], z[2] * east[0], ring};
                        return new TangentAnchor(
                                new Site(0), z, isCircle ? new double[][] {east} : new double[][] {east, north});
                    })
                    .toList();
            return new AnchorLayout(
                    SPACE,
                    anchors,
                    new BumpShape(
                            1, THICKNESS, isCircle ? Math.PI / count : 2.75 / Math.sqrt(count), width.equals("tight")));
        }

        BumpCircuit net() {
            return new BumpCircuit(manifold, anchors, shape, WORKERS);
        }

        Circuit circuit(ToDoubleFunction<double[]> target) {
            return net().circuit(
                            anchor -> new double[] {
                                target.applyAsDouble(anchors.get(anchor).centre())
                            },
                            List.of(new Interval(-2, 2)),
                            new double[] {4e-12});
        }

        /** The largest error for any target with a Hölder constant of 1, which is that for the distance from the nearest point. */
        double worstError(double exponent, Manifold probed, int probes) {
            double[] foot = new double[anchors.get(0).centre().length];
            // The evaluator asks for rows anew at each point, so one circuit serves for every foot.
            FastEvaluator evaluator = new FastEvaluator(
                    circuit(z -> Math.pow(MathArrays.distance(z, foot), exponent)),
                    new NarrowTransformer(false),
                    Workers.SERIAL);
            ManifoldDomain domain = new ManifoldDomain(probed);
            SplittableRandom random = new SplittableRandom(1);
            return domain.spreadSites(probes, random).stream()
                    .mapToDouble(site -> {
                        System.arraycopy(domain.coordinates(site), 0, foot, 0, foot.length);
                        return evaluator
                                .evaluate(new double[][] {
                                    ProbePoint.searching(domain, site, random).inputs(probed, foot)
                                })[0][0];
                    })
                    .max()
                    .orElseThrow();
        }
    }

    private static double target(double[] z) {
        return Math.sin(3 * z[0]) + z[1] * z[2] + z[1];
    }

    /** Ours is a little smaller: a zero in a frame gets no head, and y is not squared after its last use. */
    @ParameterizedTest
    @CsvSource({
        "circle, 16, paper, 16, 9, 183, 372, 1.1512109937",
        "circle, 256, paper, 23, 9, 2583, 5412, 1.1563017873",
        "circle, 256, tight, 5, 8, 2581, 5408, 1.1585123240",
        "sphere, 1000, tight, 42, 12, 12029, 27048, -0.5496630496"
    })
    void matchesTheReferenceOutputs(
            String base, int count, String width, int mostOpen, int doublings, int tokens, int heads, double output) {
        AnchorLayout layout = AnchorLayout.of(base, count, width);
        assertThat(layout.net().mostOpen()).isEqualTo(mostOpen);
        Circuit circuit = layout.circuit(BumpsTest::target);
        Realisation network = EPSNET.realise(circuit, RANGES, "narrow-transformer");
        assertThat(network.details().get("blocks").number()).isEqualTo(7 + 2 * doublings);
        assertThat(network.details().get("tokens").number()).isBetween(tokens - 5.0, (double) tokens);
        assertThat(network.details().get("heads").number()).isBetween(0.94 * heads, (double) heads);
        double[] point = base.equals("circle") ? new double[] {0.9, 0.6, 0.2} : new double[] {0.3, -0.9, 0.8};
        assertThat(network.at(point)[0]).isCloseTo(output, within(1e-9));
        assertThat(new FastEvaluator(circuit, new NarrowTransformer(false), Workers.SERIAL)
                        .evaluate(new double[][] {point})[0][0])
                .isCloseTo(output, within(1e-9));
    }

    @Test
    void eachHeadOnItsOwnPairIsAllOfAttention() {
        for (int count : new int[] {16, 97}) {
            Realisation linked = EPSNET.realise(
                    AnchorLayout.of("circle", count, "paper").circuit(BumpsTest::target), RANGES, "narrow-transformer");
            assertThat(linked.details().get("tokens").number()).isBetween(10.0 * count, 1000.0);
            double[] point = {-0.5, 0.7, 0.1};
            assertThat(LiteralEvaluator.evaluate(TransformersTest.withoutLinks(linked.network()), point))
                    .containsExactly(linked.at(point));
        }
    }

    @ParameterizedTest
    @CsvSource({"64, 1e-9, 1e-4", "1024, 1e-3, Infinity"})
    void angularAddressesFailInFloatingPointWhereWholeOnesDoNot(int count, double least, double most) {
        Circuit circuit = AnchorLayout.of("circle", count, "paper").circuit(BumpsTest::target);
        double[] point = {0.9, 0.6, 0.2};
        double ideal = new FastEvaluator(circuit, new NarrowTransformer(false), Workers.SERIAL)
                .evaluate(new double[][] {point})[0][0];
        assertThat(EPSNET.realise(circuit, RANGES, "narrow-transformer").at(point)[0])
                .isCloseTo(ideal, within(1e-10));
        assertThat(Math.abs(EPSNET.realise(circuit, RANGES, "narrow-transformer:angular")
                                .at(point)[0]
                        - ideal))
                .isBetween(least, most);
    }

    @Test
    void aNetworkThatRoundingSpoilsIsRefused() {
        assertThatThrownBy(() -> EPSNET.build(NOISY_CIRCLE.epsilon(0.02).backbone("narrow-transformer:angular")))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("departs from its design");
    }

    @ParameterizedTest
    @CsvSource({
        "circle, 1024, paper, 0.0163", "circle, 4096, paper, 0.00407", "circle, 1024, tight, 0.00307",
                "circle, 4096, tight, 0.00077",
        "sphere, 16000, paper, 0.151", "sphere, 64000, paper, 0.080", "sphere, 16000, tight, 0.0282",
                "sphere, 64000, tight, 0.0141"
    })
    void matchesTheWorstHolderErrors(String base, int count, String width, double error) {
        Manifold probed = base.equals("circle")
                ? ModelFixtures.manifold(Manifolds.tube(
                        Manifolds.parametric(
                                List.of(Manifolds.range("t", 0, 7.0 / count)), List.of("cos(t)", "sin(t)", "0")),
                        THICKNESS))
                : SPACE;
        assertThat(AnchorLayout.of(base, count, width).worstError(1, probed, width.equals("paper") ? 500 : 3000))
                .isCloseTo(error, withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 0.5", "2, 1", "2, 0.5"})
    void theErrorFallsAtThePredictedRateWhateverTheNumberOfInputs(int dimension, double exponent) {
        List<Double> slopes = new ArrayList<>();
        for (int ambient : new int[] {3, 16}) {
            Manifold manifold = ModelFixtures.manifold(
                    Manifolds.tube(Manifolds.embedded(Manifolds.sphere(dimension), ambient), THICKNESS));
            ManifoldDomain domain = new ManifoldDomain(manifold);
            Map<Integer, Double> errors = new TreeMap<>();
            for (double spacing :
                    dimension == 1 ? new double[] {0.01, 0.003, 0.001} : new double[] {0.06, 0.03, 0.015}) {
                List<TangentAnchor> anchors = ManifoldCovering.of(domain, spacing, 100_000).stream()
                        .map(cell -> TangentAnchor.at(domain, cell.centre()))
                        .toList();
                errors.put(
                        anchors.size(),
                        new AnchorLayout(manifold, anchors, new BumpShape(1, THICKNESS, spacing, true))
                                .worstError(exponent, manifold, 500));
            }
            slopes.add(ModelFixtures.logSlope(errors));
        }
        assertThat(slopes)
                .allSatisfy(slope -> assertThat(slope)
                        .isCloseTo(-exponent / dimension, within(0.1))
                        .isCloseTo(slopes.get(0), within(0.03)));
    }

    @ParameterizedTest
    @CsvSource({
        "narrow-transformer, relu, tight",
        "narrow-transformer, relu, paper",
        "deep-relu, relu, tight",
        "deep-relu, leaky-relu:0.1, tight"
    })
    void aBuildIsConditionalAndHolds(String backbone, String activation, String width, @TempDir Path folder) {
        Problem problem = NOISY_CIRCLE
                .epsilon(0.4)
                .backbone(backbone)
                .activation(activation)
                .option("h", width);
        EPSNET.save(EPSNET.build(problem), folder.resolve("m.epsnet"));
        Model model = EPSNET.load(folder.resolve("m.epsnet"));
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.CONDITIONAL);
        assertThat(String.join(" ", model.certificate().assumptions()))
                .contains("at most 3.163 * distance^1", "reach is at least 1 (exact)");
        assertThat(ModelFixtures.worstSampledError(model, problem, 2_000))
                .isLessThan(model.certificate().bound());
        assertThat(model.certificate().bound()).isLessThan(0.4);
        double[][] points = ModelFixtures.points(problem, 5);
        IntStream.range(0, points.length)
                .forEach(i -> assertThat(model.predictLiterally(points)[i])
                        .containsExactly(model.predict(points[i]), within(1e-8)));
        assertThat(EPSNET.dryRun(problem, BuildOptions.DEFAULTS).weights())
                .isBetween(model.size().weights(), 2 * model.size().weights());
    }

    @Test
    void aConstantIsBoundedDeclaredOrElseOnlyEstimated() {
        Problem spiral = Problem.on(
                        Manifolds.parametric(List.of(Manifolds.range("t", 0, 3)), List.of("2*cos(t)", "2*sin(t)")))
                .target("t")
                .epsilon(0.1)
                .construction("bumps");
        assertThat(EPSNET.build(spiral).recipe().details().get("holderConstant").number())
                .isBetween(0.5, 0.51);
        Problem code = NOISY_CIRCLE.target(x -> x[0]);
        assertThat(EPSNET.build(code).certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
        assertThat(EPSNET.build(code.functionClass("holder:1").option("norm", 1))
                        .certificate()
                        .kind())
                .isEqualTo(Certificate.Kind.CONDITIONAL);
        assertThatThrownBy(() ->
                        EPSNET.build(NOISY_CIRCLE.functionClass("holder:1").option("norm", 2)))
                .hasMessageContainingAll("outside its declared class", "between x1 =");
        assertThatThrownBy(() -> EPSNET.build(NOISY_CIRCLE.target("sqrt(abs(x1))")))
                .hasMessageContaining("has no bound near");
    }
}
