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
            ln(e^x) + LN(E)   | 3
            np.arctan(x/2)*4/np.pi      | 1
            math.log(8, x) + log2(x)    | 4
            =POWER(x, 3)*COS(PI())      | -8
            = LOG(100, 10) - x^2        | -2
            =(-x)^2 + -(x^3)            | -4
            x.^3./x.*2.^x               | 16
            -x.^-2                      | -0.25
            −x² + 3·x³ × 1e−1 ÷ x⁻¹     | 0.8
            cos(π*x) + 2^x²             | 17
            hypot(x, 3, 6) + pow(x, 3)  | 15
            clip(x, 3, 4) + np.clip(x, 0, 1) + np.maximum(x, 0) | 6
            interp(x, [0, 1, 5], [7, 1, 9])   | 3
            interp(x, [3, 4], [7, 1]) + interp(x, [-1, 1], [0, x]) | 9
            """)
    void formulasHaveTheirUsualValuesAtTwo(String formula, double expected) {
        assertThat(atTwo(formula, Map.of())).isCloseTo(expected, within(5e-8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            x+          | 3 | the formula ends
            2x          | 2 | To multiply, write '*'
            sine(x)     | 1 | Did you mean 'sin'?
            sinc(x)     | 1 | unknown function 'sinc'. Built in are: abs acos
            cot(x)      | 1 | Write cos(x)/sin(x)
            phi         | 1 | Choose from: x.
            LOG(x)      | 1 | Write log10 or ln
            =log(x)     | 2 | Write log10 or ln
            =EXP(-x^2)  | 8 | Excel reads -a^b as (-a)^b
            =x^2^3      | 5 | as (a^b)^c
            x.^2.^3     | 6 | as (a^b)^c
            x^-x.^3     | 5 | as (a^b)^c
            np.max(x,0) | 1 | is an axis
            x(1 + x)    | 1 | To multiply
            clip(x,2,1) | 1 | low end above
            sin()       | 1 | takes one argument, not 0
            interp(x, 1, 2)            | 11 | a list in brackets
            interp(x, [1, 2], [1])     | 1 | have 2 and 1 entries
            interp(x, [1, 1], [1, 2])  | 1 | entry 2 of interp's first list, 1, is not above
            interp(1, [0, x], [1, 2])  | 1 | not a constant
            1 + X       | 5 | Did you mean 'x'?
            x*speed     | 3 | unknown name 'speed'. Choose from: x.
            sin x       | 1 | write sin(...)
            (x          | 3 | expected ')'
            x)          | 2 | found ')'
            sin(x, 1)   | 1 | takes one argument
            min(x)      | 1 | two or more arguments
            x \u2260 1  | 3 | U+2260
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
    @ValueSource(strings = {"x", "pi", "sin", "2a", "a b", "sin(t)", "f(pi)", "f(t, t)", "f()", "f(t"})
    void aTakenOrMalformedNameCannotBeDefined(String name) {
        assertThatThrownBy(() -> atTwo("1", Map.of(name, "1")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("'" + name + "'");
    }

    @Test
    void eulersNumberIsEnclosed() {
        Interval e = Scope.constant("number", "e", Map.of()).enclosure();
        assertThat(new BigDecimal("2.71828182845904523536028747"))
                .isBetween(new BigDecimal(e.low()), new BigDecimal(e.high()));
    }

    @Test
    void aUsersNameHidesANewerBuiltInOne() {
        assertThat(atTwo("e^x + sign + PI + ln", Map.of("e", "3", "sign", "10", "PI", "100", "ln", "1000")))
                .isEqualTo(1119);
        assertThat(atTwo("E*log(e) + hypot(x)", Map.of("E", "7", "hypot(t)", "-t")))
                .isEqualTo(5);
        assertThat(atTwo("erf(x) + cbrt", Map.of("erf(t)", "3*t", "cbrt", "1"))).isEqualTo(7);
        assertThat(Program.of(List.of("e"), List.of("e + np.e")).evaluate(1)).containsExactly(1 + Math.E);
        assertThatThrownBy(() -> atTwo("E", Map.of("e", "3"))).hasMessageContaining("Did you mean 'e'?");
    }

    @Test
    void aParameterIsKnownOnlyInItsFunction() {
        Map<String, String> definitions = Map.of("f(x, k)", "k*x + g(1) + a", "g( t )", "t + x", "a", "10*x");
        assertThat(atTwo("f(f(0, 0), 100)", definitions)).isEqualTo(2323);
        assertThatThrownBy(() -> atTwo("f(1)", definitions)).hasMessageContaining("f takes 2 arguments, not 1");
        assertThatThrownBy(() -> atTwo("f(1)", Map.of("f(t)", "a", "a", "t"))).hasMessageContaining("unknown name 't'");
        assertThatThrownBy(() -> atTwo("1", Map.of("f(t)", "t", "f", "1"))).hasMessageContaining("two meanings");
    }

    @Test
    void aFunctionThatNothingCallsIsChecked() {
        new Scope(List.of("x"), Map.of("ramp(t, a)", "interp(t, [0, a], [0, x])")).checkDefinitions();
        assertThatThrownBy(new Scope(List.of(), Map.of("f(t)", "g(t - 1)", "g(t)", "f(t)"))::checkDefinitions)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("is defined in terms of itself");
    }

    @Test
    void theLimitsHoldForFunctionsThatCallEachOther() {
        assertThat(atTwo("f0(x)", chain(60, "#(t) + #(t)"))).isEqualTo(0x1p61);
        assertOverLimit("f0(x)", chain(300, "#(t)"), "nested more than 200");
        assertOverLimit("f0(x)", chain(60, "#(t + 1) + #(2*t)"), "200,000 distinct operations");
        assertOverLimit("f0(x)", chain(60, "#(t + 1) + #(2*t)" + " ".repeat(9_999)), "5,000,000 characters");
    }

    /** Functions f0, f1 and so on, whose bodies have the next one in place of each '#'. */
    private static Map<String, String> chain(int length, String body) {
        Map<String, String> chain = new LinkedHashMap<>(Map.of("f" + length + "(t)", "t"));
        IntStream.range(0, length).forEach(i -> chain.put("f" + i + "(t)", body.replace("#", "f" + (i + 1))));
        return chain;
    }

    /** Saved models depend on this order. */
    @Test
    void theStepsOfAFormulaKeepTheirOrder() {
        Program program = Program.of(List.of("x", "e"), List.of("-2.^e*max(x, pi, e) - log(x)/2."));
        assertThat(IntStream.range(0, program.steps().size()).mapToObj(program::source))
                .containsExactly(
                        "2.",
                        "e",
                        "2.^e",
                        "-2.^e",
                        "x",
                        "pi",
                        "max(x, pi, e)",
                        "max(x, pi, e)",
                        "-2.^e*max(x, pi, e)",
                        "log(x)",
                        "log(x)/2.",
                        "-2.^e*max(x, pi, e) - log(x)/2.");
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
