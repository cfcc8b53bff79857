package dev.epsnet.api.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import java.util.List;
import org.junit.jupiter.api.Test;

class AffineTest {
    private static final Affine MAP = Affine.dense(new double[] {2, 0, -3}, 1);

    @Test
    void itGivesValuesRangesAndSpreads() {
        assertThat(MAP.at(new double[] {5, 100, 2})).isEqualTo(5);
        assertThat(MAP.over(List.of(Interval.UNIT, Interval.ALL, new Interval(0, 2))))
                .isEqualTo(new Interval(-7, 3));
        assertThat(MAP.spread(wire -> wire + 1)).isBetween(11.0, 11.000001);
    }

    @Test
    void termsThatCancelAreDropped() {
        assertThat(MAP.plus(3, Affine.of(2))).isEqualTo(new Affine(new int[] {0}, new double[] {2}, 1));
    }

    @Test
    void compositionSubstitutesEachWire() {
        List<Affine> inner =
                List.of(Affine.of(1).plus(4), Affine.of(0), Affine.of(1).times(2));
        assertThat(MAP.after(inner)).isEqualTo(new Affine(new int[] {1}, new double[] {-4}, 9));
    }

    @Test
    void noWeightCanBeNaNOrInfinite() {
        assertThatExceptionOfType(OutOfReachException.class).isThrownBy(() -> Affine.constant(Double.NaN));
        assertThatExceptionOfType(OutOfReachException.class).isThrownBy(() -> MAP.times(Double.MAX_VALUE));
    }
}
