package dev.epsnet.api.formula;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaParserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exp(-x^2)         | 0.0183156
            2^-x*3            | 0.75
            2^3^2             | 512
            ( -x)^2           | 4
            010+x             | 12
            -x**2             | -4
            8/x/2 - 1 - 1     | 0
            .5e1 + 1. - +x    | 4
            max(1, x, 7, 3)   | 7
            cos(pi*x)         | 1
            log10(50*x)       | 2
            """)
    void formulasHaveTheirUsualValuesAtTwo(String formula, double expected) {
        assertThat(atTwo(formula, Map.of())).isCloseTo(expected, within(5e-8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            x+          | 3 | the formula ends
            2x          | 2 | To multiply, write '*'
            sine(x)     | 1 | Did you mean 'sin'?
            ln(x)       | 1 | Did you mean 'log'?
            1 + X       | 5 | Did you mean 'x'?
            x*speed     | 3 | unknown name 'speed'. Choose from: x, pi.
            e^x         | 1 | write exp(x)
            sin x       | 1 | write sin(...)
            (x          | 3 | expected ')'
            x)          | 2 | found ')'
            sin(x, 1)   | 1 | takes one argument
            min(x)      | 1 | two or more arguments
            x \u2212 1  | 3 | U+2212
            x + 1e999   | 5 | too large
            x + 1/0     | 5 | '1/0' has no finite value
            ""          | 1 | the formula ends
            """)
    void aMistakeIsPlacedAndExplained(String formula, int position, String explanation) {
        assertThatThrownBy(() -> atTwo(formula, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("target f, position " + position + ":", explanation);
    }

    @Test
    void aMistakeIsUnderlined() {
        assertThatThrownBy(() -> atTwo("1 + sine(x)", Map.of()))
                .hasMessageEndingWith("\n    1 + sine(x)\n        ^^^^");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.1", "0.3", "0.5", "0", "1e-400", "4.9e-324", "1e23", "9007199254740993", "1.7e308"})
    void aLiteralIsEnclosedAsWrittenNotAsRounded(String literal) {
        Interval enclosure = Scope.constant("number", literal, Map.of()).enclosure();
        assertThat(new BigDecimal(literal))
                .isBetween(new BigDecimal(enclosure.low()), new BigDecimal(enclosure.high()));
        assertThat(enclosure.width()).isLessThanOrEqualTo(2 * Math.ulp(enclosure.high()));
    }

    @Test
    void definitionsAreValuesAndMayUseOneAnotherInAnyOrder() {
        Map<String, String> definitions = new LinkedHashMap<>();
        definitions.put("a", "b*c");
        definitions.put("b", "x + 1");
        definitions.put("c", "b + 1");
        assertThat(atTwo("a^2", definitions)).isEqualTo(144);
    }

    @Test
    void aCycleOfDefinitionsIsNamed() {
        assertThatThrownBy(() -> atTwo("a", Map.of("a", "b + 1", "b", "2*a")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("definition b, position 3", "'a' is defined in terms of itself");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "pi", "sin", "2a", "a b"})
    void aTakenOrMalformedNameCannotBeDefined(String name) {
        assertThatThrownBy(() -> atTwo("1", Map.of(name, "1")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'" + name + "'");
    }

    @Test
    void equalSubExpressionsAreComputedOnce() {
        assertThat(Program.of(List.of("x"), List.of("sin(x)*sin( x )", "sin(x)"))
                        .steps())
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"(, )", "abs(, )", "-, ''", "+, ''"})
    void nestingIsAllowedUpToItsLimit(String open, String close) {
        String deepest = open.repeat(Scope.MAX_NESTING) + "x" + close.repeat(Scope.MAX_NESTING);
        assertThat(atTwo(deepest, Map.of())).isEqualTo(2);
        assertOverLimit(open + deepest + close, Map.of(), "nested more than 200");
    }

    @Test
    void aChainOfDefinitionsCountsAsNesting() {
        Map<String, String> chain = new LinkedHashMap<>();
        IntStream.range(0, 10_000).forEach(i -> chain.put("a" + i, "a" + (i + 1)));
        assertOverLimit("a0", chain, "nested more than 200");
    }

    @Test
    void lengthAndOperationsAreLimitedButALongSumIsNotNesting() {
        assertThat(atTwo("x" + "+x".repeat(9_999), Map.of())).isEqualTo(20_000);
        assertOverLimit("x" + " ".repeat(Scope.MAX_LENGTH), Map.of(), "1,000,001 characters");
        assertOverLimit(
                IntStream.rangeClosed(0, Scope.MAX_STEPS).mapToObj(i -> "x").collect(joining("+")),
                Map.of(),
                "200,000 distinct operations");
    }

    private static void assertOverLimit(String formula, Map<String, String> definitions, String limit) {
        assertThatThrownBy(() -> atTwo(formula, definitions))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining(limit);
    }

    private static double atTwo(String formula, Map<String, String> definitions) {
        Scope scope = new Scope(List.of("x"), definitions);
        scope.add("target f", formula);
        return scope.program().evaluate(2)[0];
    }
}
