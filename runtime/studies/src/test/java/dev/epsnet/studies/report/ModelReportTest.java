package dev.epsnet.studies.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.studies.Laboratory;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelReportTest {
    private static final Laboratory LABORATORY = Laboratory.create();
    private static final Problem LINE = Problem.on(Manifolds.box(Manifolds.range("x", 0, 1)));

    @Test
    void curvesShowTheTargetAndTheRelativeError() {
        Model model = LABORATORY.epsnet().build(LINE.target("1000*exp(x)").epsilon(Tolerance.relative(1e-3)));
        List<Section> sections = report(model);
        Series target = first(sections, "f");
        Series error = first(sections, "Relative error");
        for (int i = 0; i < target.xs().length; i += 97) {
            double truth = 1000 * Math.exp(target.xs()[i]);
            assertThat(target.ys()[i]).isCloseTo(truth, within(1e-9));
            assertThat(error.ys()[i])
                    .isCloseTo(model.predict(new double[] {target.xs()[i]})[0] / truth - 1, within(1e-12));
        }
    }

    @Test
    void aSphereIsSeenFromBothSides() {
        List<Section> sections = report(Problem.on(Manifolds.embedded(Manifolds.sphere(2), 5))
                .target("x3")
                .epsilon(1e-3));
        for (int side : new int[] {1, -1}) {
            Chart.HeatMap map = (Chart.HeatMap) chart(sections, side > 0 ? "f, from high x3" : "f, from low x3");
            assertThat(map.values().length / (128.0 * 128)).isCloseTo(Math.PI / 4, within(0.03));
            for (int i = 0; i < map.values().length; i += 13) {
                double height = side * map.values()[i];
                assertThat(Math.abs(height) * height)
                        .isCloseTo(1 - Math.pow(Math.hypot(map.xs()[i], map.ys()[i]), 2), within(0.03));
            }
        }
    }

    @Test
    void mapsKeepToARegionThatLeavesOutTheMiddle() {
        Problem problem = Problem.on(Manifolds.where(
                        Manifolds.box(
                                Manifolds.range("a", 0, 1), Manifolds.range("b", 0, 1), Manifolds.range("c", 0, 1)),
                        "a + b + c <= 1"))
                .target("sqrt(1 - a - b - c)")
                .construction("compose")
                .epsilon(0.1);
        assertThat(report(problem).get(0).charts().subList(0, 3)).allSatisfy(chart -> {
            Chart.HeatMap map = (Chart.HeatMap) chart;
            assertThat(map.values()).isNotEmpty();
            for (int i = 0; i < map.values().length; i++) {
                assertThat(map.xs()[i] + map.ys()[i]).isLessThanOrEqualTo(1);
            }
        });
    }

    @Test
    void slicesFollowTheInputsThatMatter() {
        Problem problem = Problem.on(Manifolds.box(List.of("a", "b", "c", "d", "e").stream()
                        .map(name -> Manifolds.range(name, 0, 1))
                        .toList()))
                .target("a/100 + b + 2*d - e")
                .epsilon(1e-3);
        assertThat(report(problem).get(0).charts().subList(0, 3))
                .map(chart -> ((Chart.HeatMap) chart).x().name()
                        + ((Chart.HeatMap) chart).y().name())
                .containsExactly("bd", "be", "de");
    }

    @Test
    void eachNodeOfAGridLeadsAroundItself() {
        Series patches = first(
                report(LINE.target("sin(x)")
                        .construction("taylor-grid")
                        .functionClass("sobolev:2")
                        .option("grid", 10)
                        .epsilon(0.1)),
                "Patches");
        assertThat(patches.ys())
                .containsExactly(Arrays.stream(patches.xs())
                        .map(x -> Math.rint(10 * x) + 1)
                        .toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact deep-relu", "compact transformer", "bumps narrow-transformer"})
    void everyPatchAndEveryWeightIsShown(String recipe) {
        String[] names = recipe.split(" ", -1);
        Problem problem = Problem.on(Manifolds.sphere(1))
                .target("sin(3*x1) + x2")
                .construction(names[0])
                .backbone(names[1]);
        Model model = LABORATORY
                .epsnet()
                .build(
                        names[0].equals("bumps")
                                ? problem.epsilon(1)
                                : problem.epsilon(1e-3).option("charts", "flat"));
        List<Section> sections = report(model);
        assertThat(Arrays.stream(first(sections, "Patches").ys()).distinct().count())
                .isEqualTo(model.circuit().patchCount());
        assertThat(Arrays.stream(((Chart.Bars) chart(sections, "Weights by use")).amounts())
                        .sum())
                .isEqualTo((double) model.size().weights());
        assertThat(first(sections, "Weights by layer").ys())
                .hasSize(model.size().depth());
    }

    @Test
    void aTargetThatWasCodeHasNoErrorToShow() {
        Section section =
                report(LINE.target(point -> point[0] * point[0]).epsilon(1e-3)).get(0);
        assertThat(section.text()).contains("cannot be drawn");
        assertThat(first(List.of(section), "f").ys()[1999]).isCloseTo(1, within(1e-3));
    }

    @Test
    void aFittedModelIsTriedOnTheGivenRows() {
        Model model = LABORATORY.epsnet().fit(circle(0, 0));
        List<Section> sections = ModelReport.of(LABORATORY, model, List.of("y"), Optional.of(circle(1000, 0.25)));
        assertThat(Arrays.stream(first(sections, "Residuals").ys()).boxed())
                .hasSize(200)
                .allMatch(residual -> Math.abs(residual - 0.25) < 1e-3);
        assertThat(sections.get(1).text()).contains("error is 0.25, and 0% of");
        assertThat(first(sections, "Dimension against scale").ys()[0]).isEqualTo(1);
    }

    private static Dataset circle(int start, double shift) {
        double[] angles = IntStream.range(start, start + 200).asDoubleStream().toArray();
        return Dataset.of(
                        List.of("a", "b"),
                        Arrays.stream(angles)
                                .mapToObj(angle -> new double[] {Math.cos(angle), Math.sin(angle)})
                                .toArray(double[][]::new))
                .target(
                        "y",
                        Arrays.stream(angles)
                                .map(angle -> Math.sin(2 * angle) + shift)
                                .toArray());
    }

    private static List<Section> report(Problem problem) {
        return report(LABORATORY.epsnet().build(problem));
    }

    private static List<Section> report(Model model) {
        return ModelReport.of(LABORATORY, model, model.outputs(), Optional.empty());
    }

    private static Chart chart(List<Section> sections, String title) {
        return sections.stream()
                .flatMap(section -> section.charts().stream())
                .filter(chart -> chart.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    private static Series first(List<Section> sections, String title) {
        return ((Chart.Curves) chart(sections, title)).series().get(0);
    }
}
