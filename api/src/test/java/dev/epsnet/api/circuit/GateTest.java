package dev.epsnet.api.circuit;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.epsnet.api.number.Interval;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
    @ParameterizedTest
    @ValueSource(ints = {-1, Integer.MAX_VALUE})
    void aScoreCannotReadAWireThatNoArgumentCouldBe(int wire) {
        List<Affine> scores = List.of(Affine.of(wire));
        List<Interval> ranges = List.of(Interval.UNIT);

        assertThatIllegalArgumentException().isThrownBy(() -> new Gate.Nearest(scores, 1, ranges));
        assertThatIllegalArgumentException().isThrownBy(() -> new Gate.Blend(scores, List.of(1.0), ranges));
    }
}
