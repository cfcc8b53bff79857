package dev.epsnet.runtime;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.spec.Spec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The network of Chen, Jiang, Liao and Zhao, against figures worked out independently. */
class TaylorAtlasTest {
    private static final Epsnet EPSNET = ModelFixtures.EPSNET;
    private static final Manifolds.Range TURN =
            Manifolds.range("t", "0", "2*pi").periodic();

    /** A manifold of reach 1, the target on it, and the centres of its charts. */
    private record AtlasCase(Spec manifold, String target, List<List<Double>> centres) {
        Problem problem(double epsilon) {
            return Problem.on(manifold)
                    .target(target)
                    .epsilon(epsilon)
                    .construction("taylor-atlas")
                    .functionClass("holder:3")
                    .option("reach", 1)
                    .option("charts", centres);
        }
    }

    private static AtlasCase circle(int ambient) {
        double size = Math.sqrt(2.0 / ambient);
        return new AtlasCase(
                Manifolds.parametric(
                        List.of(TURN),
                        IntStream.range(0, ambient)
                                .mapToObj(k -> size + "*cos(t - 2*pi*" + k + "/" + ambient + ")")
                                .toList()),
                "sin(cos(t) + 2*sin(t))",
                IntStream.range(0, 16)
                        .mapToObj(i -> IntStream.range(0, ambient)
                                .mapToObj(k -> size * Math.cos(2 * Math.PI * (i / 16.0 - (double) k / ambient)))
                                .toList())
                        .toList());
    }

    private static AtlasCase sphere() {
        return new AtlasCase(
                Manifolds.parametric(
                        List.of(TURN, Manifolds.range("v", "0", "pi")),
                        List.of("sin(v)*cos(t)", "sin(v)*sin(t)", "cos(v)")),
                "sin(x1 + 2*x2 - x3)",
                ModelFixtures.fibonacciSphere(90).stream()
                        .map(point -> Arrays.stream(point).boxed().toList())
                        .toList());
    }

    private static AtlasCase torus() {
        List<List<Double>> centres = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            double tube = 0;
            for (int round = 0; round < 60; round++) {
                tube = 2 * Math.PI * (i + 0.5) / 600 - Math.sin(tube) / 2;
            }
            double turn = 2 * Math.PI * i * 159 / 600;
            centres.add(List.of(
                    (2 + Math.cos(tube)) * Math.cos(turn), (2 + Math.cos(tube)) * Math.sin(turn), Math.sin(tube)));
        }
        return new AtlasCase(Manifolds.torus(2, 1), "sin(x1 + 2*x2 - x3)", centres);
    }

    private static AtlasCase named(String name) {
        return switch (name) {
            case "sphere" -> sphere();
            case "torus" -> torus();
            default -> circle(Integer.parseInt(name.substring("circle-".length())));
        };
    }

    @ParameterizedTest
    @CsvSource({
        "circle-3, 23, 5, 86944, 7.2e-4",
        "circle-32, 23, 5, 107360, 7.2e-4",
        "circle-256, 23, 5, 265056, 7.2e-4",
        "sphere, 13, 4, 5312340, 7.9e-3",
        "torus, 12, 4, 3.1e7, 9.1e-3"
    })
    void matchesTheReferenceValues(String name, int steps, int teeth, double weights, double error) {
        Problem problem = named(name).problem(1).option("grid", steps).option("teeth", teeth);
        Model model = EPSNET.build(problem);
        assertThat(ModelFixtures.worstSampledError(model, problem, name.startsWith("circle") ? 10_000 : 100_000))
                .isCloseTo(error, withinPercentage(10));
        assertThat((double) model.size().weights()).isLessThan(1.25 * weights);
    }

    @ParameterizedTest
    @CsvSource({
        "circle-3, paper, 2.2e5", "sphere, paper, 1.6e9", "torus, paper, 3.3e10",
        "circle-3, overlap, 1.0e5", "sphere, overlap, 2.7e8", "torus, overlap, 1.5e9"
    })
    void thePapersBudgetIsCountedWithoutBuilding(String name, String budget, double weights) {
        DryRun size = EPSNET.dryRun(named(name).problem(1e-2).option("budget", budget), BuildOptions.DEFAULTS);
        assertThat((double) size.weights()).isCloseTo(weights, withinPercentage(25));
    }

    @Test
    void thePapersBudgetMeetsItsTolerance() {
        Problem problem = circle(3).problem(1e-2).option("budget", "paper");
        assertThat(ModelFixtures.worstSampledError(EPSNET.build(problem), problem, 5_000))
                .isLessThan(1e-2 / 16);
    }

    @Test
    void moreInputsOnlyAddWeightsAndDoSoLinearly() {
        Map<Integer, Model> models = new TreeMap<>();
        for (int ambient : new int[] {3, 32, 128, 256}) {
            models.put(
                    ambient,
                    EPSNET.build(Problem.on(Manifolds.embedded(Manifolds.sphere(1), ambient))
                            .target("sin(x1 + 2*x2)")
                            .epsilon(1e-2)
                            .construction("taylor-atlas")
                            .functionClass("holder:3")));
        }
        Model least = requireNonNull(models.remove(3));
        double perInput = (models.get(256).size().weights() - least.size().weights()) / 253.0;
        models.forEach((ambient, model) -> {
            assertThat(model.circuit().patchCount()).isEqualTo(least.circuit().patchCount());
            assertThat(model.size().depth()).isEqualTo(least.size().depth());
            assertThat((double) model.size().weights() - least.size().weights())
                    .isCloseTo(perInput * (ambient - 3), withinPercentage(10));
        });
    }

    @Test
    void anIndicatorKeepsOutTheFarSideThatSharesItsProjection() {
        Problem problem = circle(3).problem(1e-2);
        Model model = EPSNET.build(problem);
        double[][] points = ModelFixtures.points(problem, 200);
        double[][] literal = model.predictLiterally(points);
        double[][] fast = model.predict(points);
        // The literal network runs every chart at every point, and the fast evaluator only those whose balls hold it.
        IntStream.range(0, points.length).forEach(i -> assertThat(literal[i]).containsExactly(fast[i], within(1e-12)));
        assertThat(model.recipe().details().get("partWeights").entries().values().stream()
                        .mapToDouble(Spec::number)
                        .sum())
                .isCloseTo((double) model.size().weights(), withinPercentage(5));
    }

    @Test
    void worksWithEdgesCodeAndAnEstimatedReach() {
        Problem arc = Problem.on(
                        Manifolds.parametric(List.of(Manifolds.range("t", 0, 2)), List.of("2*cos(t)", "2*sin(t)")))
                .target(x -> Math.exp(x[0] / 2))
                .epsilon(1e-3)
                .construction("taylor-atlas")
                .functionClass("sobolev:3");
        Model model = EPSNET.build(arc);
        assertThat(ModelFixtures.worstSampledError(model, arc, 5_000)).isLessThan(1e-3);
        assertThat(model.recipe().details().get("reachIs").text()).isEqualTo("estimated");
        assertThat(model.recipe().details().get("reachUsed").number()).isCloseTo(2, withinPercentage(1));

        Problem square = Problem.on(ModelFixtures.UNIT_SQUARE)
                .target("sin(3*x)*y")
                .epsilon(1e-2)
                .construction("taylor-atlas")
                .functionClass("sobolev:2");
        assertThat(ModelFixtures.worstSampledError(EPSNET.build(square), square, 5_000))
                .isLessThan(1e-2);
    }

    @Test
    void measuringEndsWhereTheGridIsTooFineToFindExactly() {
        Problem ridge = ModelFixtures.onUnitInterval("max(x - 0.6/sqrt(2), 0)^2/2", 1e-4)
                .construction("taylor-atlas")
                .functionClass("sobolev:2");
        Model model = EPSNET.build(ridge);
        assertThat(model.recipe().details().get("grid").number()).isGreaterThan(40);
        assertThat(ModelFixtures.worstSampledError(model, ridge, 5_000)).isLessThan(1e-4);
    }

    @Test
    void refusesTooFewChartsAndATargetOutsideItsClass() {
        assertThatThrownBy(() -> EPSNET.build(circle(3).problem(1e-2).option("charts", 5)))
                .hasMessageContaining("More charts are needed");
        assertThatThrownBy(() -> EPSNET.build(circle(3).problem(1e-2).target("abs(sin(t))")))
                .hasMessageContainingAll("d^2 f / dt^2 has no bound near t =");
    }
}
