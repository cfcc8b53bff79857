package dev.epsnet.api.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            x < 1                          ; 1100
            x <= 1                         ; 1110
            1 < x                          ; 0001
            x ≥ 1                          ; 0011
            0 <= x < 2                     ; 0110
            x < 0 or x > 0 and x < 2       ; 1010
            (x < 0 || x > 0) && (x + 1) < 2; 1000
            not x < 0 and not (x > 1)      ; 0110
            OR(x < 0, AND(x > 0, NOT(x>1))); 1010
            (x > 0) & ((x < 2))            ; 0010
            abs(x) < 1                     ; 0100
            abs(x) >= 1                    ; 1011
            abs(x) <= -1                   ; 0000
            x > 0 and log(x) > 0           ; 0001
            (if(x < 1, 5, x)) < 2          ; 0010
            1 < 2 and x < x + 1            ; 1111
            """)
    void conditionsHoldWhereTheyShouldFromMinusOneToTwo(String condition, String expected) {
        for (int x = -1; x <= 2; x++) {
            assertThat(at(x, "if(" + condition + ", 1, 0)", Map.of()))
                    .as("at %d", x)
                    .isEqualTo(expected.charAt(x + 1) - '0');
        }
    }

    @Test
    void signAndAtan2HaveTheirUsualValues() {
        for (int x = -1; x <= 2; x++) {
            assertThat(at(x, "sign(x)", Map.of())).isEqualTo(Math.signum(x));
            assertThat(at(x, "atan2(x, -1)", Map.of())).isCloseTo(Math.atan2(x, -1), within(1e-15));
            assertThat(at(x, "np.arctan2(x - 9, x)", Map.of())).isCloseTo(Math.atan2(x - 9, x), within(1e-15));
        }
    }

    @Test
    void aConditionOnConstantsIsSettledAtOnce() {
        Map<String, String> definitions = Map.of("h(p)", "if(p > 0, log(p), 7)");
        assertThat(Scope.constant("end", "h(0) + h(1) + sign(-3)", definitions).value())
                .isEqualTo(6);
    }

    @Test
    void aUsersNameHidesAWordOfConditions() {
        assertThat(at(1, "np.where(not < x and x < or, if, 0)", Map.of("not", "0", "or", "2", "if", "9")))
                .isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            if(x, 1, 0)             ; expected one of < <= > >=
            if(x == 1, 1, 0)        ; cannot test for equality
            if(x < 1, 1)            ; Write if(CONDITION, THEN, ELSE)
            2*(x < 1)               ; A comparison belongs in if
            =IF(0 < x < 1, 1, 0)    ; Write AND(a < b, b < c)
            root(sign(t)-x, t, 0, 1); cannot hold the unknown
            ATAN2(x, 1)             ; takes x first
            if(0.1 + 0.2 < 0.3, 1, 0); too close
            """)
    void aMistakeIsExplained(String formula, String explanation) {
        assertThatThrownBy(() -> at(0, formula, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(explanation);
    }

    @Test
    void onlyATargetMayJump() {
        assertThatThrownBy(() -> Program.of(List.of("t"), List.of("1 + sign(t)")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("position 5", "cannot be used here");
    }

    @Test
    void nestingAndComparisonsAreLimited() {
        assertThatThrownBy(() -> at(0, "if(" + "not ".repeat(9_999) + "x < 1, 1, 0)", Map.of()))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("nested more than 200");
        Map<String, String> chain = new LinkedHashMap<>(Map.of("a40", "x"));
        IntStream.range(0, 40)
                .forEach(i -> chain.put(
                        "a" + i,
                        "if(sin(%d*x + 1) < 0, if(x < 1, a%d, 1), if(x < 0, 2, a%2$d))".formatted(i + 9, i + 1)));
        assertThatThrownBy(() -> at(0, "a0", chain))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("256 comparisons");
    }

    private static double at(double x, String formula, Map<String, String> definitions) {
        Scope scope = new Scope(List.of("x"), definitions);
        scope.add("target f", formula);
        RampedProgram sharp =
                scope.branched(() -> List.of(new Interval(-1, 2))).orElseThrow().sharp();
        return sharp.sharpTrace(new double[] {x})[sharp.program().resultStep(0)];
    }
}
