package dev.epsnet.testkit;

import static dev.epsnet.runtime.Manifolds.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BuiltInManifoldsTest {
    private static final Epsnet EPSNET = Epsnet.create();

    @Test
    void aBoxKeepsItsVariablesInTheOrderWritten() {
        Problem problem =
                Problem.on(Manifolds.box(range("b", -1, 2), range("a", 0, 1))).target("0");
        assertThat(EPSNET.sample(problem, 1, 0).inputs()).containsExactly("b", "a");
    }

    @Test
    void aParametricTargetMayUseParametersInputsAndDefinitions() {
        Spec helix = Manifolds.parametric(List.of(range("t", "0", "2*r")), List.of("r*cos(t)", "r*sin(t)", "t"));
        assertThat(rows(Problem.on(helix).define("r", "3").target("t + x1"), 50))
                .allSatisfy(row -> {
                    double t = row[2];
                    assertThat(t).isBetween(0.0, 6.0);
                    assertThat(row)
                            .containsExactly(
                                    new double[] {3 * Math.cos(t), 3 * Math.sin(t), t, t + 3 * Math.cos(t)},
                                    within(1e-14));
                });
    }

    @Test
    void anEmbeddedPointIsTheCosineMatrixTimesTheBasePoint() {
        int ambient = 7;
        Problem base = Problem.on(Manifolds.embedded(Manifolds.sphere(2), ambient))
                .target("a", "x1")
                .target("b", "x2")
                .target("c", "x3");
        assertThat(rows(base, 20)).allSatisfy(row -> {
            for (int j = 0; j < ambient; j++) {
                double expected = 0;
                for (int k = 0; k < 3; k++) {
                    expected += Math.sqrt(2.0 / ambient)
                            * Math.cos(Math.PI * (j + 0.5) * (k + 0.5) / ambient)
                            * row[ambient + k];
                }
                assertThat(row[j]).isCloseTo(expected, within(1e-14));
            }
        });
    }

    static List<Arguments> mistakes() {
        return List.of(
                arguments(Manifolds.ofType("shpere"), "Did you mean 'sphere'?"),
                arguments(Manifolds.ofType("sphere"), "needs the key 'dimension'"),
                arguments(Manifolds.sphere(0), "'manifold.dimension' must be a whole number"),
                arguments(Manifolds.sphere(2, -1), "'manifold.radius' must be positive"),
                arguments(Manifolds.sphere(2).with("raduis", 2), "Did you mean 'radius'?"),
                arguments(Manifolds.torus(1, 1), "'manifold.minor' must be less than 'major'"),
                arguments(Manifolds.box(), "'manifold.variables' must give at least one range"),
                arguments(Manifolds.box(range("x", 1, 0)), "'manifold.variables.x' must run from low to high"),
                arguments(
                        Manifolds.embedded(Manifolds.sphere(2), 2), "'manifold.ambient' must be a whole number from 3"),
                arguments(arc("2*pi").with("periodic", List.of("s")), "must be one of the parameters: t"),
                arguments(arc("pi"), "The parameter 't' is declared periodic"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aBadOptionIsNamed(Spec manifold, String complaint) {
        assertThatThrownBy(() -> points(manifold, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }

    private static Spec arc(String end) {
        return Manifolds.parametric(List.of(range("t", "0", end).periodic()), List.of("cos(t)", "sin(t)"));
    }

    private static List<double[]> points(Spec manifold, int count) {
        return rows(Problem.on(manifold).target("0"), count).stream()
                .map(row -> Arrays.copyOf(row, row.length - 1))
                .toList();
    }

    private static List<double[]> rows(Problem problem, int count) {
        return EPSNET.sample(problem, 1, 0).rows().limit(count).toList();
    }
}
