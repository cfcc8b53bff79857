package dev.epsnet.api.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "100, 100",
        "0.001, 0.001",
        "0.000001, 1e-6",
        "-3.14159265, -3.141593",
        "12800000, 1.28e7",
        "9999999.9, 1e7",
        "NaN, NaN"
    })
    void numbersAreShort(double value, String shown) {
        assertThat(Wording.number(value)).isEqualTo(shown);
    }

    @Test
    void aBoundRoundedUpStaysABound() {
        assertThat(Wording.rounded(1.2301e-6, 3, RoundingMode.CEILING)).isEqualTo(1.24e-6);
    }

    @Test
    void countsAgreeWithTheirNouns() {
        assertThat(Wording.count(1, "row", "rows")).isEqualTo("1 row");
        assertThat(Wording.count(1200, "row", "rows")).isEqualTo("1,200 rows");
    }

    @Test
    void longTextsAndListsAreCutShort() {
        assertThat(Wording.quote("a\n" + "b".repeat(500))).isEqualTo("'a " + "b".repeat(78) + "...'");
        assertThat(Wording.list(
                        IntStream.rangeClosed(1, 99).mapToObj(i -> "x" + i).toList()))
                .isEqualTo("x1, x2, x3, ..., x99");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"shpere | Did you mean 'sphere'?", "BOX | Did you mean 'box'?", "cone | Choose from: box, sphere."
            })
    void onlyANearSpellingIsSuggested(String typed, String suggestion) {
        assertThat(Wording.suggestion(typed, List.of("box", "sphere"))).isEqualTo(suggestion);
    }
}
