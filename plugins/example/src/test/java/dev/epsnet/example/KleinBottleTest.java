package dev.epsnet.example;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.testkit.ManifoldContract;
import org.junit.jupiter.api.Test;

class KleinBottleTest extends ManifoldContract {
    @Override
    protected String name() {
        return "klein-bottle";
    }

    /** The distance from the central circle is 1, and the angle in (x3, x4) is half that in (x1, x2). */
    @Override
    protected double departure(double[] x) {
        double ring = Math.hypot(x[0], x[1]);
        double height = x[2] * x[2] + x[3] * x[3];
        return Math.abs((ring - 2) * (ring - 2) + height - 1)
                + Math.abs(ring * (x[2] * x[2] - x[3] * x[3]) - height * x[0])
                + Math.abs(ring * 2 * x[2] * x[3] - height * x[1]);
    }

    @Test
    void aTargetThatIgnoresTheMirroringHasTwoValuesAndIsRefused() {
        Problem problem = Problem.on(Manifolds.ofType(name())).target("sin(v)").epsilon(1e-2);
        assertThatThrownBy(() -> epsnet().build(problem))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("u = 0", "(2*pi)");
    }

    @Test
    void aTubeThatWouldMeetItselfIsRefused() {
        Problem problem = Problem.on(Manifolds.ofType(name()).with("minor", 2))
                .target("x1")
                .epsilon(1e-2);
        assertThatThrownBy(() -> epsnet().build(problem))
                .hasMessageContaining("'manifold.minor' must be positive and less");
    }
}
