package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.onUnitInterval;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.model.BuiltModel;
import java.util.SplittableRandom;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Networks for {@code root}, against an independent solver. */
class ImplicitEquationTest {
    private static double solved(UnivariateFunction expression, double low, double high) {
        return new BrentSolver(1e-15, 1e-15, 0).solve(1000, expression, low, high);
    }

    private static double proved(Model model) {
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        return model.certificate().bound();
    }

    /** The roots reach both ends of their range. */
    @ParameterizedTest
    @ValueSource(strings = {"compose", "compact"})
    void keplersEquation(String construction) {
        Problem problem = Problem.on(Manifolds.box(range("M", 0, Math.PI), range("e", 0, 0.6)))
                .target("root(E - e*sin(E) = M, E, 0, pi)")
                .epsilon(1e-4)
                .construction(construction);
        Model model = EPSNET.build(problem);
        assertThat(model.predict(new double[] {1, 0.5})[0]).isCloseTo(1.4987011335, within(1e-4));
        assertThat(ModelFixtures.worstError(
                        model,
                        ModelFixtures.points(problem, 2000),
                        x -> solved(anomaly -> anomaly - x[1] * Math.sin(anomaly) - x[0], -1, 4)))
                .isLessThanOrEqualTo(proved(model));
    }

    @Test
    void colebrooksEquationOverDecades() {
        Model model = EPSNET.build(Problem.on(Manifolds.box(range("Re", 4000, 1e8), range("k", 1e-6, 0.05)))
                .target("root(1/sqrt(f) = -2*log10(k/3.7 + 2.51/(Re*sqrt(f))), f, 0.003, 0.2)")
                .epsilon(Tolerance.relative(1e-3))
                .construction("compose"));
        assertThat(model.predict(new double[] {1e5, 1e-4})[0]).isCloseTo(0.0185138661, withinPercentage(0.1));
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            double reynolds = 4000 * Math.pow(25_000, random.nextDouble());
            double roughness = 1e-6 * Math.pow(50_000, random.nextDouble());
            double inverseRoot = solved(x -> x + 2 * Math.log10(roughness / 3.7 + 2.51 * x / reynolds), 1, 20);
            assertThat(model.predict(new double[] {reynolds, roughness})[0] * inverseRoot * inverseRoot)
                    .isCloseTo(1, within(proved(model)));
        }
        assertThat(EPSNET.verify(model).certificate()).isEqualTo(model.certificate());
    }

    @Test
    void errorsPassThroughARootInALargerFormula() {
        Problem problem = Problem.on(ModelFixtures.UNIT_SQUARE)
                .target("x*sin(root(w^3 + exp(x*y)*w - cos(3*y), w, -2, 2))")
                .epsilon(1e-3)
                .construction("compose");
        Model model = EPSNET.build(problem);
        assertThat(ModelFixtures.worstError(
                        model,
                        ModelFixtures.points(problem, 2000),
                        x -> x[0]
                                * Math.sin(solved(
                                        w -> w * w * w + Math.exp(x[0] * x[1]) * w - Math.cos(3 * x[1]), -2, 2))))
                .isLessThanOrEqualTo(proved(model));
    }

    /** The exponential changes by hundreds of powers of e unless the current follows the voltage closely. */
    @Test
    void aStiffEquationIsProved() {
        Problem problem = Problem.on(Manifolds.box(range("V", 1, 5), range("R", 100, 1000)))
                .target("root(I = 1e-12*(exp((V - I*R)/0.026) - 1), I, 0, 1)")
                .epsilon(1e-4)
                .construction("compact");
        Model model = EPSNET.build(problem);
        assertThat(ModelFixtures.worstError(
                        model,
                        ModelFixtures.points(problem, 500),
                        x -> solved(current -> current * x[1] + 0.026 * Math.log1p(1e12 * current) - x[0], 0, 1)))
                .isLessThanOrEqualTo(proved(model));
    }

    @Test
    void aRootIsNeededOnlyWithinTheConstraints() {
        Problem problem = Problem.on(Manifolds.where(ModelFixtures.UNIT_SQUARE, "x - y >= 0.25"))
                .target("root(w^2 = x - y, w, 0, 2)")
                .epsilon(1e-3);
        Model model = EPSNET.build(problem);
        assertThat(ModelFixtures.worstError(model, ModelFixtures.points(problem, 500), x -> Math.sqrt(x[0] - x[1])))
                .isLessThanOrEqualTo(proved(model));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "root(y - x, y, 0, 0.999999)                         | at x = 0.99999.*no root for y from 0 to 0.999999",
                "root(y^2 - 1 - x, y, -2, 2)                         | at x = 0.5: there is more than one root.*-1.22.* and 1.22",
                "root((y - x)*((y - 3)^2 + (x - 0.3)^2 - 1e-8), y, 0, 9) | at x = 0.[23].*more than one root"
            })
    void aPlaceWithNoRootOrSeveralIsNamed(String formula, String message) {
        assertThatThrownBy(() -> EPSNET.build(onUnitInterval(formula, 0.1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageFindingMatch(message);
    }

    @Test
    void aFlatRootIsRefused() {
        assertThatThrownBy(() -> EPSNET.build(onUnitInterval("root(y^3 - x, y, -1, 2)", 0.1)))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContainingAll("near x = 0", "cannot be shown");
    }

    /** The network is as near as ever to one root, and the others appear only where x is within 1e-4 of 0.3. */
    @ParameterizedTest
    @ValueSource(strings = {"compose", "compact"})
    void theProofItselfRequiresOneRoot(String construction) {
        String formula = "root((y - x)*((y - 3)^2 + (x - 0.3)^2 + %s), y, -1, 9)";
        BuiltModel model = (BuiltModel)
                EPSNET.build(onUnitInterval(formula.formatted(1), 0.1).construction(construction));
        Model forged = new BuiltModel(
                model.contents(),
                model.problem().target(formula.formatted("-1e-8")),
                model.proof(),
                model.manifold(),
                model.backbone(),
                model.activation(),
                Workers.SERIAL);
        assertThatThrownBy(() -> EPSNET.verify(forged)).hasMessageContaining("exactly one");
    }
}
