package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.points;
import static dev.epsnet.runtime.ModelFixtures.worstError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code compact} with one polynomial for a whole curved manifold, and its ways back to patches. */
class SinglePatchTest {
    private static final Problem CIRCLE = Problem.on(Manifolds.sphere(1)).construction("compact");

    private static Model assertSingle(Problem problem, ToDoubleFunction<double[]> truth) {
        Model model = EPSNET.build(problem.construction("compact"));
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(model.circuit().patchCount()).isOne();
        assertThat(worstError(model, points(problem, 5_000), truth))
                .isLessThanOrEqualTo(model.certificate().bound());
        return model;
    }

    @Test
    void aTiltedTorusNeedsNoGate() {
        String across = "(3 + cos(v))*cos(u)";
        Spec torus = Manifolds.parametric(
                List.of(
                        range("u", "0", "2*pi").periodic(),
                        range("v", "0", "2*pi").periodic()),
                List.of("0.8*" + across + " + 0.6*sin(v)", "(3 + cos(v))*sin(u)", "0.8*sin(v) - 0.6*" + across));
        Model model = assertSingle(Problem.on(torus).target("sin(u + 2*v)").epsilon(1e-4), x -> {
            double along = 0.8 * x[0] - 0.6 * x[2];
            double v = Math.atan2(0.6 * x[0] + 0.8 * x[2], Math.hypot(along, x[1]) - 3);
            return Math.sin(Math.atan2(x[1], along) + 2 * v);
        });
        assertThat(model.size().weights()).isLessThan(3_000);
    }

    @Test
    void aThreeSphereTakesFourVariables() {
        assertSingle(
                Problem.on(Manifolds.sphere(3))
                        .target("x1*x2*x3*x4 + sin(x1 + x4)")
                        .epsilon(1e-2),
                x -> x[0] * x[1] * x[2] * x[3] + Math.sin(x[0] + x[3]));
    }

    @Test
    void aParameterThatTheInputsShowIsTheOnlyVariable() {
        List<String> coordinates = IntStream.rangeClosed(1, 8)
                .mapToObj(k -> "t + sin(" + k + "*t)*" + (k - 1))
                .toList();
        Model model = assertSingle(
                Problem.on(Manifolds.parametric(List.of(range("t", 0, 6)), coordinates))
                        .target("t^2")
                        .epsilon(1e-6),
                x -> x[0] * x[0]);
        assertThat(model.size().weights()).isLessThan(200);
    }

    @Test
    void patchesTakeOverAtASpikeThatNoSampleHits() {
        Model model = EPSNET.build(
                CIRCLE.target("x2 + exp(-((x1 - 0.6)^2 + (x2 - 0.8)^2)/1e-10)").epsilon(1e-2));
        assertThat(model.predict(new double[] {0.6, 0.8})[0]).isCloseTo(1.8, within(1e-2));
    }

    @Test
    void patchesTakeOverWhereOnePolynomialRoundsTooMuch() {
        Problem problem = Problem.on(Manifolds.sphere(2))
                .target("cos(3*x1*x3) + sin(2*x2 + x1)*exp(x3/2)")
                .construction("compact")
                .epsilon(1e-3);
        assertThat(EPSNET.build(problem).circuit().patchCount()).isOne();
        Model narrow = EPSNET.build(problem, BuildOptions.DEFAULTS.withPrecision(Precision.FLOAT32));
        assertThat(narrow.circuit().patchCount()).isGreaterThan(1);
    }
}
