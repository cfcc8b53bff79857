package dev.epsnet.runtime;

import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.UNIT_SQUARE;
import static dev.epsnet.runtime.ModelFixtures.onUnitInterval;
import static dev.epsnet.runtime.ModelFixtures.points;
import static dev.epsnet.runtime.ModelFixtures.rewritten;
import static dev.epsnet.runtime.ModelFixtures.worstError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SoundnessTest {
    private static final int CHANGES_PER_KIND = 12;

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void noSearchFindsAPointAboveAProvedBound(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RandomProblems.ProblemWithTruth posed = new RandomProblems(random).next();
        Model model = EPSNET.build(posed.problem());
        Certificate certificate = model.certificate();
        assertThat(certificate.kind()).isEqualTo(Certificate.Kind.PROVED);
        double[][] points = climb(posed, model, random);
        double[][] pushed = Arrays.stream(points)
                .map(point -> Arrays.stream(point)
                        .map(x -> x + (random.nextBoolean() ? 1 : -1) * certificate.distance())
                        .toArray())
                .toArray(double[][]::new);
        for (double[][] values :
                List.of(model.predict(points), model.predictLiterally(points), model.predictLiterally(pushed))) {
            for (int i = 0; i < points.length; i++) {
                // The allowance is for rounding in the true value.
                assertThat(values[i][0])
                        .as("%s", posed.problem().spec())
                        .isCloseTo(posed.truth().applyAsDouble(points[i]), within(certificate.bound() + 1e-14));
            }
        }
    }

    /** The worst points found by sampling, and then by ever shorter steps from the worst so far. */
    private static double[][] climb(RandomProblems.ProblemWithTruth posed, Model model, SplittableRandom random) {
        ManifoldDomain domain = new ManifoldDomain(ModelFixtures.EPSNET
                .service(ExtensionCatalog.class)
                .manifold(posed.problem().spec().get("manifold"), Map.of())
                .extension());
        List<Site> sites = domain.spreadSites(2000, random);
        for (double stride = 0.05; ; stride /= 5) {
            double[][] points = sites.stream().map(domain::coordinates).toArray(double[][]::new);
            double[][] values = model.predict(points);
            double[] errors = IntStream.range(0, points.length)
                    .mapToDouble(i -> Math.abs(values[i][0] - posed.truth().applyAsDouble(points[i])))
                    .toArray();
            List<Site> worst = IntStream.range(0, errors.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> -errors[i]))
                    .limit(10)
                    .map(sites::get)
                    .toList();
            if (stride < 1e-6) {
                return worst.stream().map(domain::coordinates).toArray(double[][]::new);
            }
            sites = new ArrayList<>(worst);
            for (int step = 0; step < 200; step++) {
                sites.add(domain.near(worst.get(step % worst.size()), stride, random));
            }
        }
    }

    static Stream<RandomProblems.ProblemWithTruth> goodModels() {
        return Stream.of(
                new RandomProblems.ProblemWithTruth(
                        Problem.on(Manifolds.sphere(1))
                                .target("sin(3*x1)*exp(x2)")
                                .epsilon(1e-6)
                                .construction("compact"),
                        x -> Math.sin(3 * x[0]) * Math.exp(x[1])),
                new RandomProblems.ProblemWithTruth(
                        Problem.on(Manifolds.sphere(1))
                                .target("sin(3*x1)*exp(x2)")
                                .epsilon(1e-6)
                                .construction("compact")
                                .option("charts", "flat"),
                        x -> Math.sin(3 * x[0]) * Math.exp(x[1])),
                new RandomProblems.ProblemWithTruth(
                        Problem.on(UNIT_SQUARE)
                                .target("y*sqrt(x + 0.001)")
                                .epsilon(1e-4)
                                .construction("compact"),
                        x -> x[1] * Math.sqrt(x[0] + 0.001)),
                new RandomProblems.ProblemWithTruth(
                        Problem.on(UNIT_SQUARE)
                                .target("abs(x - y)*log(x + 0.001)")
                                .epsilon(1e-6)
                                .construction("compose"),
                        x -> Math.abs(x[0] - x[1]) * Math.log(x[0] + 0.001)),
                new RandomProblems.ProblemWithTruth(
                        Problem.on(UNIT_SQUARE)
                                .target("sqrt(x^2 + y^2)*sin(40*x*y)")
                                .epsilon(1e-6)
                                .construction("compose"),
                        x -> Math.hypot(x[0], x[1]) * Math.sin(40 * x[0] * x[1])));
    }

    @ParameterizedTest
    @MethodSource("goodModels")
    void aChangeThatBreaksTheBoundFailsTheProof(RandomProblems.ProblemWithTruth posed) {
        Model good = EPSNET.build(posed.problem());
        assertThat(EPSNET.verify(good).certificate()).isEqualTo(good.certificate());
        double[][] points = points(posed.problem(), 20_000);
        SplittableRandom random = new SplittableRandom(1);
        for (CircuitMutation kind : CircuitMutation.of(good.circuit())) {
            int broken = 0;
            for (int change = 0; change < CHANGES_PER_KIND; change++) {
                Model changed = rewritten(good, kind.apply(good.circuit(), random), good.certificate());
                if (worstError(changed, points, posed.truth())
                        > good.certificate().bound()) {
                    broken++;
                    // The proof itself must object, and not only the run on sample points that follows it.
                    assertThatThrownBy(() -> EPSNET.verify(changed), "%s", kind)
                            .isInstanceOf(OutOfReachException.class)
                            .hasMessageNotContaining("literal network");
                }
            }
            assertThat(broken)
                    .as("changes of kind %s that broke the bound", kind)
                    .isPositive();
        }
    }

    @Test
    void aCertificateThatClaimsTooMuchDoesNotVerify() {
        Model model = EPSNET.build(onUnitInterval("exp(x)", 1e-4));
        Certificate honest = model.certificate();
        Certificate tighter = new Certificate(
                honest.kind(), List.of(new Certificate.Bound(1e-6, false, Map.of())), honest.distance(), List.of());
        Certificate wider = new Certificate(honest.kind(), honest.bounds(), 100 * honest.distance(), List.of());
        assertThatThrownBy(() -> EPSNET.verify(rewritten(model, model.circuit(), tighter)))
                .hasMessageContaining("states a bound of 1e-6");
        assertThatThrownBy(() -> EPSNET.verify(rewritten(model, model.circuit(), wider)))
                .hasMessageContaining("farther off");
    }
}
