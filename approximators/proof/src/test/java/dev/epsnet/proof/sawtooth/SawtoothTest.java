package dev.epsnet.proof.sawtooth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.circuit.Op;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SawtoothTest {
    @Test
    void threeTeethGiveTheChordLessHalfItsError() {
        // The chord of t² from 1/4 to 3/8 is 0.09375 at 0.3, and errs by at most 1/256.
        assertThat(value(new SawtoothSquare(1, 3), 0.3)).isCloseTo(0.09375 - 1.0 / 512, within(1e-16));
    }

    @Property(seed = "1", tries = 200)
    void theFewestTeethThatMeetTheToleranceAreUsed(
            @ForAll @DoubleRange(min = 0.1, max = 50) double range,
            @ForAll @IntRange(min = 3, max = 10) int digits,
            @ForAll @DoubleRange(min = -1, max = 1) double fraction) {
        double tolerance = Math.pow(10, -digits);
        SawtoothSquare sawtooth = SawtoothSquare.of(new Op.Square(0, range, tolerance));
        double t = fraction * range;
        assertThat(value(sawtooth, t)).isCloseTo(t * t, within(tolerance + 1e-15 * range * range));
        assertThat(Math.abs(value(new SawtoothSquare(range, sawtooth.teeth() - 1), 0)))
                .isGreaterThan(tolerance);
    }

    private static double value(SawtoothSquare sawtooth, double t) {
        double[] values = {t};
        sawtooth.kernel().apply(values, values, 1);
        return values[0];
    }
}
