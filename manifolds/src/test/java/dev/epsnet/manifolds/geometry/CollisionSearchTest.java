package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CollisionSearchTest {
    @Test
    void theCrossingOfAFigureEightIsNamed() {
        assertThatThrownBy(() -> search(FormulaManifolds.FIGURE_EIGHT, "cos(t)"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("t = 0 and t = 3.141593 (pi)");
    }

    @Test
    void anAngleHasNoOneValueAtTheCentreOfADisc() {
        assertThatThrownBy(() -> search(FormulaManifolds.POLAR_DISC, "cos(t)"))
                .hasMessageContainingAll("not a function of the inputs", "r = 0,");
    }

    @Test
    void aTargetThatAgreesWhereSitesMeetPasses() {
        assertThatNoException().isThrownBy(() -> search(FormulaManifolds.FIGURE_EIGHT, "cos(2*t)"));
        assertThatNoException().isThrownBy(() -> search(FormulaManifolds.POLAR_DISC, "r*cos(3*t)"));
    }

    @Test
    void turnsThatOnlyComeCloseMayDiffer() {
        assertThatNoException().isThrownBy(() -> search(FormulaManifolds.TIGHT_SPIRAL, "t"));
    }

    private static void search(ManifoldDomain domain, String formula) {
        CollisionSearch.refuse(FormulaManifolds.function(domain, formula), List.of(Tolerance.absolute(1e-3)));
    }

    @Test
    void aJumpAtASeamIsNamed() {
        assertThatThrownBy(() -> search(FormulaManifolds.CIRCLE_WITH_UNDECLARED_SEAM, "t"))
                .hasMessageContaining("t = 0 and t = 6.283185 (2*pi)");
    }
}
