package dev.epsnet.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrainingTest {
    @Test
    void aMarginIsTheConformalOrderStatistic() {
        assertThat(training(99, 99).margins(0.9)).containsExactly(90);
        assertThat(training(100, 100).margins(0.9)).containsExactly(91);
        assertThat(training(9, 9).margins(0.9)).containsExactly(9);
    }

    @Test
    void fewGroupsWidenTheMargin() {
        assertThat(training(100, 20).margins(0.9)).containsExactly(95);
        assertThat(training(100, 4).margins(0.9)).containsExactly(100);
    }

    @Test
    void aProbabilityThatTheRowsCannotSupportIsRefused() {
        assertThatThrownBy(() -> training(19, 19).margins(0.99))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("at most 0.95");
        assertThatThrownBy(() -> training(19, 19).margins(90)).isInstanceOf(BadInputException.class);
    }

    private static Training training(int rows, int groups) {
        List<Double> misses =
                IntStream.range(0, rows).mapToObj(row -> (double) rows - row).toList();
        return new Training(rows, groups, groups, false, List.of(new Training.Score(1, 1, 1, 1, misses)));
    }
}
