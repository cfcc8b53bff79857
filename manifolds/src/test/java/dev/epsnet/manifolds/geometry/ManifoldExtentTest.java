package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManifoldExtentTest {
    @Test
    void itHoldsATorusWithLittleToSpare() {
        assertThat(ManifoldExtent.of(FormulaManifolds.TORUS).inputs())
                .zipSatisfy(List.of(3.0, 3.0, 1.0), (range, half) -> {
                    assertThat(range.low()).isBetween(-1.1 * half, -half);
                    assertThat(range.high()).isBetween(half, 1.1 * half);
                });
    }

    @Test
    void theRoomIsTheSmallestMargin() {
        ManifoldExtent extent = ManifoldExtent.of(FormulaManifolds.SEGMENT);
        assertThat(extent.roomWithin(List.of(new Interval(-0.5, 1.25)))).isEqualTo(0.25);
        assertThat(extent.roomWithin(List.of(new Interval(0.5, 2)))).isEqualTo(-0.5);
    }

    @Test
    void aConstantCoordinateDoesNotShrinkThePadding() {
        ManifoldExtent extent =
                ManifoldExtent.of(FormulaManifolds.shape(List.of(FormulaManifolds.range("t", 0, 2)), "t", "5"));
        assertThat(extent.roomWithin(extent.paddedInputs())).isCloseTo(2e-3, within(1e-12));
    }

    @Test
    void anUnboundedCoordinateIsRefused() {
        assertThatThrownBy(() -> ManifoldExtent.of(
                        FormulaManifolds.shape(List.of(FormulaManifolds.range("t", 0, 1)), "1/(t - 0.3)")))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("near t = 0.3");
    }
}
