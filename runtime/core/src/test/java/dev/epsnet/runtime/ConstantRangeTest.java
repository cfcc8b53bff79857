package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spec.Spec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A range of one number is a constant. */
class ConstantRangeTest {
    private static final Epsnet EPSNET = Epsnet.create();

    private static final Problem CUBE = Problem.on(
                    Manifolds.box(range("n", 3, 3), range("x", -1, 1), range("a", "pi", "pi"), range("b", 0.1, 0.1)))
            .target("b*x^n + a")
            .epsilon(0.02);

    @ParameterizedTest
    @CsvSource({"compose,", "compact,", "taylor-grid,sobolev:2", "taylor-atlas,sobolev:2", "bumps,holder:1"})
    void aConstantStaysAnInputUnderEveryConstruction(String construction, String functionClass) {
        Problem problem = CUBE.construction(construction);
        Model model = EPSNET.build(functionClass == null ? problem : problem.functionClass(functionClass));

        assertThat(model.inputs()).containsExactly("n", "x", "a", "b");
        for (double x = -1; x <= 1; x += 0.125) {
            assertThat(model.predict(new double[] {3, x, Math.PI, 0.1})[0])
                    .isCloseTo(0.1 * x * x * x + Math.PI, within(0.02));
        }
    }

    @Test
    void aSavedModelIsProvedAndCoversNoOtherValue(@TempDir Path folder) {
        EPSNET.save(EPSNET.build(CUBE), folder.resolve("cube.epsnet"));
        Model model = EPSNET.load(folder.resolve("cube.epsnet"));

        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(model.certificate().distance()).isGreaterThan(1e-9);
        assertThat(model.inDomain(new double[] {3, -0.5, 3.14159265358979, 0.1}))
                .isTrue();
        assertThat(model.inDomain(new double[] {3 + 1e-9, -0.5, Math.PI, 0.1})).isFalse();
    }

    @Test
    void constantsAreNoDimensions() {
        Spec box = Manifolds.box(IntStream.range(0, 9)
                .mapToObj(i -> range("v" + i, i == 4 ? 0 : 2, 2))
                .toList());
        Model model =
                EPSNET.build(Problem.on(box).target("sin(v4*v8)").epsilon(1e-4).construction("compact"));

        assertThat(model.predict(new double[] {2, 2, 2, 2, 0.5, 2, 2, 2, 2})[0]).isCloseTo(Math.sin(1), within(1e-4));
    }

    @Test
    void aParameterMayBeAConstant() {
        Spec arc = Manifolds.parametric(List.of(range("r", 2, 2), range("t", 0, 1)), List.of("r*cos(t)", "r*sin(t)"));
        Model model = EPSNET.build(Problem.on(arc).target("r*t").epsilon(1e-4));

        assertThat(model.predict(new double[] {2 * Math.cos(0.3), 2 * Math.sin(0.3)})[0])
                .isCloseTo(0.6, within(1e-4));
    }

    @Test
    void somethingMustVaryAndAConstantHasOneMeaning() {
        assertThatThrownBy(() -> EPSNET.build(
                        Problem.on(Manifolds.box(range("g", 9, 9))).target("g").epsilon(1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("manifold.variables", "every range is a single number");
        assertThatThrownBy(() -> EPSNET.build(CUBE.define("n", "4")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'n' is given two meanings");
    }
}
