package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.domain.Site;
import org.junit.jupiter.api.Test;

class NearestPointDescentTest {
    private static final double[] BELOW_THE_SEAM = {Math.cos(-0.2), Math.sin(-0.2)};

    @Test
    void aPeriodicParameterWrapsRound() {
        assertThat(descend(FormulaManifolds.CIRCLE, BELOW_THE_SEAM, 0.3))
                .containsExactly(new double[] {2 * Math.PI - 0.2}, within(1e-10));
    }

    @Test
    void anyOtherParameterStopsAtItsEnd() {
        assertThat(descend(FormulaManifolds.CIRCLE_WITH_UNDECLARED_SEAM, BELOW_THE_SEAM, 0.3))
                .containsExactly(0);
    }

    @Test
    void itSlidesAlongAnEdgeToTheNearestPoint() {
        assertThat(descend(FormulaManifolds.POLAR_DISC, new double[] {0, 1.2}, 0.5, 1))
                .containsExactly(new double[] {1, Math.PI / 2}, within(1e-3));
    }

    private static double[] descend(ManifoldDomain domain, double[] goal, double... start) {
        return new NearestPointDescent(domain)
                .toward(goal, new Site(0, start), 0)
                .parameters();
    }
}
