package dev.epsnet.studies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.constructions.compose.ComposeConstruction;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Series;
import java.util.List;
import org.junit.jupiter.api.Test;

class StudiesTest {
    private static final Laboratory LABORATORY = Laboratory.create();
    private static final Problem SINE =
            Problem.on(Manifolds.box(Manifolds.range("x", 0, 1))).target("sin(x)");
    private static final Problem CIRCLE =
            Problem.on(Manifolds.sphere(1)).target("x1 + x2^2").epsilon(1e-2);

    @Test
    void theGridGrowsAtItsRateAndStaysAboveTheLowerBound() {
        Findings findings = Study.RATE.run(
                LABORATORY,
                Plan.DEFAULTS
                        .withProblem(SINE.functionClass("sobolev:2").option("norm", 1))
                        .withConstructions("taylor-grid")
                        .withEpsilons(1e-5, 1e-3, 1e-4));
        Findings.Slope slope = findings.slopes().get(0);
        assertThat(slope.predicted()).hasValue(-0.5);
        assertThat(slope.measured()).isBetween(-0.65, -0.5);
        Series bound = series(findings).get(1);
        assertThat(bound.name()).isEqualTo("worst case over the class, continuous selection");
        assertThat(bound.ys()).containsExactly(5, 17, 55);
    }

    @Test
    void offTheUnitCubeThereIsOnlyAGuide() {
        Findings findings = Study.RATE.run(
                LABORATORY,
                Plan.DEFAULTS
                        .withProblem(CIRCLE.functionClass("sobolev:2").option("norm", 9))
                        .withConstructions("compose")
                        .withEpsilons(1e-2, 1e-3));
        assertThat(series(findings)).extracting(Series::name).containsExactly("compose", "slope -0.5");
    }

    @Test
    void theLowerBoundCountsBumps() {
        assertThat(ParameterLowerBound.parameters(2, 2, 1e-4)).isEqualTo(289);
        assertThat(ParameterLowerBound.parameters(2, 2, 1)).isZero();
    }

    @Test
    void aRidgeShowsItsOrder() {
        Series errors = new ConvergenceOrders(LABORATORY, new RunLog()).onCube(1, 2.5);
        assertThat(PowerLaw.through(errors).orElseThrow().exponent()).isCloseTo(-2.5, within(0.1));
    }

    @Test
    void aPowerLawPassesOverPointsWithNoLogarithm() {
        Series cubes = new Series("", Series.Style.MARKS, new double[] {1, 2, 3, 4}, new double[] {5, 40, 0, 320});
        PowerLaw law = PowerLaw.through(cubes).orElseThrow();
        assertThat(law.exponent()).isCloseTo(3, within(1e-12));
        assertThat(law.at(10)).isCloseTo(5000, within(1e-8));
    }

    @Test
    void aPluginsConstructionIsStudiedAndARefusedOneIsExplained() {
        Plugin plugin = new Plugin() {
            @Override
            public String name() {
                return "test";
            }

            @Override
            public List<Provider<Construction>> constructions() {
                return List.of(new Provider<>("mine", "", List.of(), settings -> new ComposeConstruction()));
            }
        };
        Findings findings = Study.RATE.run(
                new Laboratory(Epsnet.builder().plugin(plugin).threads(1).create(), Progress.NONE),
                Plan.DEFAULTS
                        .withProblem(SINE.option("grid", 9))
                        .withConstructions("mine", "taylor-grid")
                        .withEpsilons(1e-2)
                        .withSeeds(2));
        assertThat(findings.runs()).extracting(run -> run.get("series")).containsExactly("mine", "mine");
        assertThat(findings.slopes()).isEmpty();
        assertThat(findings.omissions()).singleElement().asString().contains("taylor-grid", "smoothness");
    }

    @Test
    void eachInputAddsTheSameFewWeights() {
        Findings findings = Study.AMBIENT.run(
                LABORATORY,
                Plan.DEFAULTS.withProblem(CIRCLE).withConstructions("compose").withAmbients(8, 16, 32));
        double[] weights = series(findings).get(0).ys();
        assertThat(weights[2] - weights[1])
                .isEqualTo(2 * (weights[1] - weights[0]))
                .isBetween(16.0, 64.0);
    }

    @Test
    void aNetworkForTheTubeIgnoresNoiseAndRestoresTheDimension() {
        Findings findings =
                Study.NOISE.run(LABORATORY, Plan.DEFAULTS.withProblem(CIRCLE).withAmbients(6));
        assertThat(findings.omissions()).isEmpty();
        assertThat(values(findings, "compact for the tube, by radius", "error"))
                .hasSize(5)
                .allMatch(error -> error <= 1e-2);
        assertThat(values(findings, "compact for the manifold, by radius", "error"))
                .allMatch(error -> error > 1e-2);
        assertThat(values(findings, "before denoising", "dimension").get(4)).isGreaterThan(2);
        assertThat(values(findings, "after denoising", "dimension").get(4)).isCloseTo(1, within(0.3));
    }

    @Test
    void bumpsLearnAtThePredictedRateAmongFewOrManyInputs() {
        Findings findings = Study.GENERALIZATION.run(
                LABORATORY,
                Plan.DEFAULTS
                        .withConstructions("bumps")
                        .withSamples(1_000, 16_000)
                        .withSeeds(1));
        assertThat(findings.slopes()).hasSize(2).allSatisfy(slope -> {
            assertThat(slope.predicted()).hasValue(-0.5);
            assertThat(slope.measured()).isCloseTo(-0.5, within(0.1));
        });
    }

    @Test
    void fitLearnsASmoothTargetToWellUnderTheNoise() {
        Findings findings = Study.GENERALIZATION.run(
                LABORATORY,
                Plan.DEFAULTS
                        .withProblem(SINE.target("sin(6*x)"))
                        .withConstructions("fit")
                        .withAmbients(2)
                        .withSamples(400)
                        .withSeeds(1));
        // The noise has a variance of about 0.13.
        assertThat(values(findings, "fit D=2", "squaredError").get(0)).isBetween(1e-5, 0.02);
    }

    @Test
    void anglesLoseDigitsThatIntegersKeep() {
        Findings findings = Study.ADDRESSING.run(LABORATORY, Plan.DEFAULTS.withEpsilons(3.0, 0.3));
        assertThat(values(findings, "bumps, integer", "rounding")).hasSize(2).allMatch(rounding -> rounding < 1e-10);
        assertThat(values(findings, "bumps, angular", "rounding").get(1)).isGreaterThan(1e-5);
    }

    @Test
    void aPlanThatCannotBeFollowedIsRefused() {
        assertThatThrownBy(() -> Study.RATE.run(LABORATORY, Plan.DEFAULTS.withSamples(100)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("does not take --samples");
        assertThatThrownBy(() -> Study.RATE.run(LABORATORY, Plan.DEFAULTS.withConstructions("compact", "compos")))
                .hasMessageContaining("Did you mean 'compose'?");
        assertThatThrownBy(() -> Study.NOISE.run(LABORATORY, Plan.DEFAULTS.withEpsilons(0.1, 0.2)))
                .hasMessageContaining("one value");
        assertThatThrownBy(() -> Study.GENERALIZATION.run(LABORATORY, Plan.DEFAULTS.withConstructions("compact")))
                .hasMessageContaining("Only bumps and fit");
        assertThatThrownBy(() -> Study.RATE.run(LABORATORY, Plan.DEFAULTS.withProblem(SINE)))
                .hasMessageContaining("give --epsilons");
        assertThatThrownBy(() -> Plan.DEFAULTS.withEpsilons(0.0)).hasMessageContaining("positive");
        assertThatThrownBy(() -> Study.AMBIENT.run(LABORATORY, Plan.DEFAULTS.withConstructions("taylor-grid")))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("needs a box");
    }

    private static List<Series> series(Findings findings) {
        return ((Chart.Curves) findings.sections().get(0).charts().get(0)).series();
    }

    private static List<Double> values(Findings findings, String series, String column) {
        return findings.runs().stream()
                .filter(run -> run.get("series").equals(series))
                .map(run -> (Double) run.get(column))
                .toList();
    }
}
