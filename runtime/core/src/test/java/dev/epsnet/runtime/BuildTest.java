package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.UNIT_INTERVAL;
import static dev.epsnet.runtime.ModelFixtures.UNIT_SQUARE;
import static dev.epsnet.runtime.ModelFixtures.onUnitInterval;
import static dev.epsnet.runtime.ModelFixtures.points;
import static dev.epsnet.runtime.ModelFixtures.worstError;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spec.Spec;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildTest {
    private static final String SPIKE = "sin(3*x) + exp(-((x-0.6180339)/1e-5)^2)";
    private static final Problem SPHERE =
            Problem.on(Manifolds.sphere(2)).target("x1*x2 + exp(x3)").epsilon(1e-3);

    private static Model assertProved(Problem problem, ToDoubleFunction<double[]> truth) {
        Model model = EPSNET.build(problem);
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(model.certificate().bound())
                .isLessThanOrEqualTo(problem.tolerances().get(0).amount());
        double[][] points = points(problem, 2000);
        assertThat(worstError(model, points, truth))
                .isLessThanOrEqualTo(model.certificate().bound());
        assertThat(model.inDomain(points)).containsOnly(true);
        return model;
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "compose"})
    void sizeFollowsTheIntrinsicDimension(String construction) {
        Model plain = assertProved(SPHERE.construction(construction), x -> x[0] * x[1] + Math.exp(x[2]));
        Model wide =
                EPSNET.build(Problem.from(SPHERE.spec().with("manifold", Manifolds.embedded(Manifolds.sphere(2), 4096)))
                        .construction(construction));
        assertThat(wide.size().weights() - plain.size().weights()).isBetween(3 * 4000L, 3 * 4096L);
    }

    @Test
    void compactCoversFourDimensions() {
        Spec box = Manifolds.box(range("a", 0, 1), range("b", 0, 1), range("c", -1, 0), range("d", 1, 2));
        assertProved(
                Problem.on(box).target("exp(a*b - c)/(a + d)").epsilon(1e-2).construction("compact"),
                x -> Math.exp(x[0] * x[1] - x[2]) / (x[0] + x[3]));
    }

    @Test
    void aCreaseAlongOneAxisIsSplitAlongThatAxisAlone() {
        Model model = assertProved(
                Problem.on(UNIT_SQUARE)
                        .target("y*sqrt(abs(x - 0.3))")
                        .epsilon(1e-2)
                        .construction("compact"),
                x -> x[1] * Math.sqrt(Math.abs(x[0] - 0.3)));
        assertThat(model.circuit().patchCount()).isLessThan(40);
    }

    @Test
    void aKinkOnACurveIsFollowedThroughNestedPatches() {
        Spec helix = Manifolds.parametric(List.of(range("t", 0, 4.4)), List.of("cos(t)", "sin(t)", "t/4"));
        assertProved(Problem.on(helix).target("abs(t - 1.144)").epsilon(1e-6), x -> Math.abs(4 * x[2] - 1.144));
    }

    @Test
    void composeCoversThirtyVariables() {
        Spec box = Manifolds.box(
                IntStream.range(0, 30).mapToObj(i -> range("v" + i, -1, 1)).toList());
        String chain = IntStream.range(0, 29)
                .mapToObj(i -> "cos(v" + i + "*v" + (i + 1) + ")")
                .collect(joining(" + "));
        assertProved(
                Problem.on(box).target("sqrt(" + chain + ")").epsilon(1e-4),
                x -> Math.sqrt(IntStream.range(0, 29)
                        .mapToDouble(i -> Math.cos(x[i] * x[i + 1]))
                        .sum()));
    }

    @Test
    void parametersAreRecoveredFromInputsOfUnlikeUnits() {
        Spec arc = Manifolds.parametric(List.of(range("t", 0, 5)), List.of("1000*cos(t)", "0.001*sin(t)"));
        assertProved(
                Problem.on(arc).target("t").epsilon(1e-4),
                x -> Math.PI + Math.atan2(-1000 * x[1], -x[0] / 1000) % (2 * Math.PI));
    }

    @Test
    void autoTakesTheSmallerConstruction() {
        for (String formula : List.of("sin(x)*exp(x)/(2 + cos(x))", "abs(x - 0.3)*x")) {
            Problem problem = onUnitInterval(formula, 1e-6);
            long compact = EPSNET.build(problem.construction("compact")).size().weights();
            long compose = EPSNET.build(problem.construction("compose")).size().weights();
            assertThat(EPSNET.build(problem).size().weights()).isEqualTo(Math.min(compact, compose));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "compact"})
    void theProofFindsASpikeThatNoSampleHits(String construction) {
        Model model = EPSNET.build(onUnitInterval(SPIKE, 1e-2).construction(construction));
        assertThat(model.predict(new double[] {0.6180339})[0]).isCloseTo(1.960137, within(1e-2));
    }

    @Test
    void theProofFindsASpikeInTwoDimensions() {
        Model model = EPSNET.build(Problem.on(UNIT_SQUARE)
                .target("x + exp(-((x-0.61)^2 + (y-0.37)^2)/1e-8)")
                .epsilon(0.05)
                .construction("compact"));
        assertThat(model.predict(new double[] {0.61, 0.37})[0]).isCloseTo(1.61, within(0.05));
    }

    @Test
    void pointsByThePolesOfAParametrisationAreInTheDomain() {
        Spec globe = Manifolds.parametric(
                List.of(range("p", "0", "pi"), range("a", "0", "2*pi")),
                List.of("sin(p)*cos(a)", "sin(p)*sin(a)", "cos(p)"));
        Model model = EPSNET.build(Problem.on(globe).target("x3").epsilon(1e-8));
        for (double p : new double[] {1e-4, 1e-3, Math.PI - 1e-3, Math.PI - 1e-4}) {
            for (double a = 0; a < 6.28; a += 0.1) {
                assertThat(model.inDomain(
                                new double[] {Math.sin(p) * Math.cos(a), Math.sin(p) * Math.sin(a), Math.cos(p)}))
                        .isTrue();
            }
        }
    }

    @Test
    void codeIsSampledAndNeverProved() {
        Problem problem =
                Problem.on(UNIT_SQUARE).target(x -> Math.sin(3 * x[0]) * x[1]).epsilon(1e-5);
        Model model = EPSNET.build(problem);
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
        assertThat(worstError(model, points(problem, 2000), x -> Math.sin(3 * x[0]) * x[1]))
                .isLessThanOrEqualTo(model.certificate().bound());
        assertThatThrownBy(() -> EPSNET.build(problem, BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.PROVED)))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void codeThatJumpsIsRefusedAtTheJump() {
        assertThatThrownBy(() -> EPSNET.build(Problem.on(UNIT_INTERVAL)
                        .target(x -> x[0] < 0.3 ? 0 : 1)
                        .epsilon(1e-2)))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("x = 0.3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "compose"})
    void aRootIsProvedUpToItsEdge(String construction) {
        Model model = assertProved(onUnitInterval("sqrt(x)", 1e-3).construction(construction), x -> Math.sqrt(x[0]));
        assertThat(worstError(model, new double[][] {{0}, {1e-7}, {1}}, x -> Math.sqrt(x[0])))
                .isLessThanOrEqualTo(1e-3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "compose"})
    void aTargetWithALimitIsProvedThereToo(String construction) {
        Model model = assertProved(
                onUnitInterval("(exp(x)-1)/x - x*log(x)", 1e-4).construction(construction),
                x -> x[0] == 0 ? 1 : Math.expm1(x[0]) / x[0] - x[0] * Math.log(x[0]));
        assertThat(model.predict(new double[] {0})[0]).isCloseTo(1, within(1e-4));
        assertThat(model.inDomain(new double[] {0})).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"log(x), 'log(x)', x = 0", "1/(x-0.3), 1/(x-0.3), x = 0.3", "(exp(x)-1)/x^2, division, x = 0"})
    void aTargetWithNoValueSomewhereIsRefusedWithThePlace(String formula, String operation, String place) {
        assertThatThrownBy(() -> EPSNET.build(onUnitInterval(formula, 1e-3)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(operation)
                .hasMessageContaining(place);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "x1^2 + x2^2 + x3^2 - 1"})
    void aConstantTargetGivesATinyNetwork(String formula) {
        assertThat(assertProved(SPHERE.target(formula).epsilon(1e-6), x -> 0)
                        .size()
                        .weights())
                .isLessThanOrEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "compose"})
    void eachOutputHasItsOwnToleranceAbsoluteOrRelative(String construction) {
        Model model = EPSNET.build(Problem.on(Manifolds.box(range("T", 275, 600)))
                .define("exponent", "10.196 - 1730.63/(T - 39.724)")
                .target("pressure", "10^exponent")
                .target("level", "exponent")
                .epsilon(1e-7)
                .epsilon("pressure", Tolerance.relative(1e-4))
                .construction(construction));
        assertThat(model.certificate().bounds())
                .extracting(Certificate.Bound::relative)
                .containsExactly(true, false);
        for (double temperature = 275; temperature <= 600; temperature += 2.5) {
            double exponent = 10.196 - 1730.63 / (temperature - 39.724);
            double[] outputs = model.predict(new double[] {temperature});
            assertThat(outputs[0]).isCloseTo(Math.pow(10, exponent), withinPercentage(1e-2));
            assertThat(outputs[1]).isCloseTo(exponent, within(1e-7));
        }
    }

    @Test
    void aRelativeToleranceIsRefusedWhereTheTargetIsZero() {
        assertThatThrownBy(() -> EPSNET.build(onUnitInterval("(x - 0.4)^2", 1).epsilon(Tolerance.relative(1e-3))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("reaches zero near x = 0.4");
    }

    @Test
    void noToleranceIsSuggestedWhereNoneWouldHelp() {
        assertThatThrownBy(() -> EPSNET.build(onUnitInterval("exp(700*x)", 1)))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageNotContaining("can be reached");
    }

    @Test
    void aProofThatCannotFinishIsNeverDowngradedInSilence() {
        // Intervals cannot see that x^x tends to 1 at 0.
        Problem problem = onUnitInterval("x^x", 1e-2);
        assertThatThrownBy(() -> EPSNET.build(problem))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("--certificate sampled");
        Model sampled = EPSNET.build(problem, BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.SAMPLED));
        assertThat(sampled.certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "compose"})
    void roundedPointsAreCoveredAndDistantOnesAreNot(String construction) {
        Model model = EPSNET.build(SPHERE.construction(construction));
        double[][] typed = Arrays.stream(points(SPHERE, 500))
                .map(point -> Arrays.stream(point)
                        .map(value -> Math.rint(value * 1e6) / 1e6)
                        .toArray())
                .toArray(double[][]::new);
        assertThat(model.inDomain(typed)).containsOnly(true);
        assertThat(model.inDomain(new double[][] {{0, 0, 2}, {0, 0, 0}, {Double.NaN, 0, 1}}))
                .containsOnly(false);
        assertThat(model.predict(new double[] {Double.POSITIVE_INFINITY, 0, 1})).containsExactly(Double.NaN);
    }

    @Test
    void anOptionThatNoExtensionDeclaresIsRefused() {
        assertThatThrownBy(() -> EPSNET.build(SPHERE.activation("leaky-relu").option("slop", 0.1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Did you mean 'slope'?");
    }
}
