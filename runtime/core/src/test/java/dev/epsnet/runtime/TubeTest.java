package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.manifolds.geometry.DomainMembership;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Inputs around a manifold, and {@code compact} on them. */
class TubeTest {
    private static final Epsnet EPSNET = ModelFixtures.EPSNET;
    private static final Manifolds.Range TURN =
            Manifolds.range("t", "0", "2*pi").periodic();
    private static final Spec ARC =
            Manifolds.parametric(List.of(Manifolds.range("t", 0, 2)), List.of("2*cos(t)", "2*sin(t)", "0"));

    /** A closed curve that spans all its coordinates, with that many harmonics. */
    private static Spec knot(int harmonics) {
        return Manifolds.parametric(
                List.of(TURN),
                IntStream.rangeClosed(1, harmonics)
                        .boxed()
                        .flatMap(k -> Stream.of("cos(" + k + "*t)/" + k * k, "sin(" + k + "*t)/" + k * k))
                        .toList());
    }

    @Test
    void samplesLieAlongNormalsAndTakeTheTargetAtTheNearestPoint() {
        Problem problem =
                Problem.on(Manifolds.tubeOfReach(Manifolds.torus(3, 1), 0.5)).target("x3");
        DoubleSummaryStatistics offsets = new DoubleSummaryStatistics();
        EPSNET.sample(problem, 1, 0).rows().limit(2_000).forEach(row -> {
            double fromCore = Math.hypot(Math.hypot(row[0], row[1]) - 3, row[2]);
            assertThat(row[3]).isCloseTo(row[2] / fromCore, within(1e-13));
            offsets.accept(fromCore - 1);
        });
        assertThat(offsets.getMin()).isBetween(-0.5, -0.49);
        assertThat(offsets.getMax()).isBetween(0.49, 0.5);
    }

    @Test
    void theDomainEndsAtTheWallAndHasNoCaps() {
        DomainMembership arc =
                new DomainMembership(new ManifoldDomain(ModelFixtures.manifold(Manifolds.tube(ARC, 1.5))), 1e-9);
        BiPredicate<Double, Double> holds =
                (angle, radius) -> arc.contains(new double[] {radius * Math.cos(angle), radius * Math.sin(angle), 0});
        for (double angle : new double[] {0, 0.7, 2}) {
            assertThat(List.of(holds.test(angle, 0.5), holds.test(angle, 2.0), holds.test(angle, 3.5)))
                    .containsOnly(true);
            assertThat(List.of(holds.test(angle, 0.4999), holds.test(angle, 3.5001)))
                    .containsOnly(false);
        }
        assertThat(holds.test(2.001, 2.1)).isFalse();
        DomainMembership sphere = new DomainMembership(
                new ManifoldDomain(ModelFixtures.manifold(Manifolds.tube(Manifolds.sphere(2), 0.25))), 1e-9);
        assertThat(Stream.of(0.74, 0.75, 1.0, 1.25, 1.26).map(height -> sphere.contains(new double[] {0, 0, height})))
                .containsExactly(false, true, true, true, false);
    }

    @Test
    void aTubeAsThickAsTheReachIsRefusedWithTheReach() {
        assertThatThrownBy(() -> ModelFixtures.manifold(Manifolds.tube(Manifolds.torus(3, 2), 1)))
                .hasMessageContaining("reach of its base, which is 1.");
        assertThatThrownBy(() -> ModelFixtures.manifold(Manifolds.tube(ARC, 2.1)))
                .hasMessageContaining("estimated reach of its base, which is 2.");
        assertThatThrownBy(() -> ModelFixtures.manifold(Manifolds.tubeOfReach(ModelFixtures.UNIT_SQUARE, 0.5)))
                .hasMessageContaining("Give 'radius'");
        assertThatThrownBy(() -> ModelFixtures.manifold(Manifolds.embedded(Manifolds.tube(ARC, 1), 9)))
                .hasMessageContaining("around the embedded");
    }

    static Stream<Problem> problems() {
        Problem circle = Problem.on(Manifolds.tube(Manifolds.embedded(Manifolds.sphere(1), 8), 0.5))
                .target("sin(3*x1) + x2")
                .epsilon(1e-5);
        return Stream.of(
                circle.option("tube", "polynomial"),
                circle.option("tube", "projection"),
                circle.option("tube", "projection").backbone("transformer"),
                circle.option("tube", "polynomial").activation("leaky-relu:0.1").epsilon(1e-3),
                Problem.on(Manifolds.tubeOfReach(Manifolds.sphere(1), 0.9))
                        .target("x1")
                        .epsilon(1e-3)
                        .backbone("transformer"),
                Problem.on(Manifolds.tube(Manifolds.embedded(Manifolds.sphere(2), 4), 0.5))
                        .target("sin(3*x1) + x2*x3 + x2")
                        .epsilon(1e-2),
                Problem.on(Manifolds.tube(ARC, 0.5)).target("exp(t)").epsilon(Tolerance.relative(1e-4)),
                Problem.on(Manifolds.tubeOfReach(knot(6), 0.4))
                        .target("cos(2*t)")
                        .epsilon(1e-4)
                        .backbone("transformer"),
                Problem.on(Manifolds.tube(Manifolds.embedded(ModelFixtures.UNIT_SQUARE, 5), 3))
                        .target("exp(x*y)")
                        .epsilon(1e-4));
    }

    @ParameterizedTest
    @MethodSource("problems")
    void compactHoldsThroughoutTheTube(Problem problem) {
        Model model = EPSNET.build(problem);
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
        List<double[]> rows = EPSNET.sample(problem, 2, 0).rows().limit(3_000).toList();
        int inputs = model.inputs().size();
        double[][] points = rows.stream().map(row -> Arrays.copyOf(row, inputs)).toArray(double[][]::new);
        double[][] fast = model.predict(points);
        double[][] literal = model.predictLiterally(Arrays.copyOf(points, 200));
        for (int i = 0; i < points.length; i++) {
            assertThat(fast[i][0])
                    .isCloseTo(
                            rows.get(i)[inputs],
                            within(problem.tolerances().get(0).at(rows.get(i)[inputs])));
        }
        IntStream.range(0, literal.length).forEach(i -> assertThat(literal[i]).containsExactly(fast[i], within(1e-8)));
        assertThat(model.inDomain(points)).doesNotContain(false);
    }

    @Test
    void theSizeGrowsGentlyWithTheInputs() {
        ToLongFunction<Spec> weights = base -> EPSNET.build(
                        Problem.on(Manifolds.tube(base, 0.2)).target("x1*x2").epsilon(1e-3))
                .size()
                .weights();
        assertThat(weights.applyAsLong(Manifolds.embedded(Manifolds.sphere(1), 256))
                        - weights.applyAsLong(Manifolds.embedded(Manifolds.sphere(1), 4)))
                .isBetween(252L, 3 * 252L);
    }

    @Test
    void theDenoiserExampleGivesTheNearestPoint() {
        Problem problem = Epsnet.readProblem(Path.of("../../examples/denoiser.json"));
        Model model = EPSNET.build(problem);
        Manifold sphere = ModelFixtures.manifold(Manifolds.embedded(Manifolds.sphere(2), 16));
        for (double[] point : ModelFixtures.points(problem, 2_000)) {
            double[] inSpan = sphere.embedding().orElseThrow().project(point);
            assertThat(model.predict(point))
                    .containsExactly(
                            sphere.lift(MathArrays.scale(1 / MathArrays.safeNorm(inSpan), inSpan)),
                            within(problem.tolerances().get(0).amount()));
        }
    }
}
