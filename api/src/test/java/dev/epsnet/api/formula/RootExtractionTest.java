package dev.epsnet.api.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code root} is read. The inputs a, b and c are 2, 3 and 5. */
class RootExtractionTest {
    private static final List<String> INPUTS = List.of("a", "b", "c");

    private static Program read(String formula, String... namesAndBodies) {
        Map<String, String> definitions = new LinkedHashMap<>();
        for (int i = 0; i < namesAndBodies.length; i += 2) {
            definitions.put(namesAndBodies[i], namesAndBodies[i + 1]);
        }
        Scope scope = new Scope(INPUTS, definitions);
        scope.add("target", formula);
        scope.checkDefinitions();
        return scope.program();
    }

    private static void assertValue(Program program, double expected) {
        assertThat(program.evaluate(2, 3, 5)[0]).isCloseTo(expected, within(1e-13));
    }

    @Test
    void theHandbookValuesComeOut() {
        Program kepler = Program.of(List.of("M", "e"), List.of("root(E - e*sin(E) - M, E, -1, 4)"));
        Program colebrook = Program.of(
                List.of("Re", "k"), List.of("root(1/sqrt(f) = -2*log10(k/3.7 + 2.51/(Re*sqrt(f))), f, 0, 1)"));
        assertThat(kepler.evaluate(1, 0.5)[0]).isCloseTo(1.4987011335, within(5e-11));
        assertThat(colebrook.evaluate(1e5, 1e-4)[0]).isCloseTo(0.0185138661, within(5e-11));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "root(y^3 - a - b + y - c, y, -9, 9)             | 2    | 1",
                "root(a - (y - b) - (y^3 - c), y, -9, 9)         | 2    | 1",
                "root(a*y*b/c - 6, y, 0, 9)                      | 5    | 1",
                "root(a/(b*y/c) = 1/3, y, 1, 99)                 | 10   | 1",
                "root(a*y^2 + a^2*y - 8*a, y, a - 2, a + 1)      | 2    | 1",
                "root((a + b)*y^2 + (a + b)^2*y - 30, y, 0, 9)   | 1    | 1",
                "root(a*y^2 + b*y == c, y, 0, 9)                 | 1    | 3",
                "1 + 2*ROOT(max(y, 2*y) - a*b, y, -9, 9)^2       | 19   | 1",
                "root(a^3 - b - c, a, 0, a + 1)                  | 2    | 2",
                "root(1/y - a, y, -1, 1)                         | 0.5  | 1",
                "root(log(y) - log(a), y, -5, 5)                 | 2    | 1",
                "root(root(y^3 - x, y, 0.1, 9) - a, x, 1, 99)    | 8    | 1",
                "a*root(e^2 - 9, e, 0, 4)                        | 6    | 0"
            })
    void aRootHasItsValueAndFewArguments(String formula, double value, int arguments) {
        Program program = read(formula);
        assertValue(program, value);
        assertThat(program.steps().stream()
                        .filter(Step.Call.class::isInstance)
                        .mapToInt(step -> step.operands().size())
                        .sum())
                .isEqualTo(arguments);
    }

    @Test
    void definitionsMayMentionTheUnknownAndHoldRoots() {
        assertValue(read("root(g - 8, y, 0, 9) + root(g - 27, y, 0, 9)", "g", "y^3"), 5);
        assertValue(read("y", "g", "y^3 - 4*a", "y", "root(g, y, 0, 9)"), 2);
        assertValue(read("a", "g", "y^3 - 4*a", "unused", "root(g, y, 0, 9)"), 2);
        assertValue(read("root(half(y) - a, y, 0, 99)", "half(x)", "root(2*y - x, y, -99, 99)"), 4);
        assertValue(read("root(g - 3, e, 0, 9) + g", "g", "e"), 3 + Math.E);
    }

    @Test
    void aRootThatIsWrittenTwiceIsSolvedOnce() {
        Program program = read("E + root(y - E, y, 0, 9)", "E", "root(x^3 - a, x, 0, 9)");
        assertThat(program.steps()).filteredOn(Step.Call.class::isInstance).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "root(y - a)                  | write root(EXPRESSION, NAME, LOW, HIGH)",
                "root(y - a, 2*y, 0, 1)       | write root(EXPRESSION, NAME, LOW, HIGH)",
                "root(y - a, y, 0)            | write root(EXPRESSION, NAME, LOW, HIGH)",
                "root(y - a, y, 0, y)         | unknown name 'y'",
                "root(y - a, y, 0, 9) + y     | unknown name 'y'",
                "root(b - a, y, 0, 9)         | does not depend on 'y'",
                "root(y - a, y, 9, 0)         | LOW must be below HIGH",
                "root(pi - a, pi, 0, 9)       | cannot be a name",
                "root(a - twice, a, 0, 9)     | Rename the unknown",
                "root(y^2 + 1, y, -2, 2)      | there is no root for y from -2 to 2",
                "root(y^2 - 1, y, -2, 2)      | such as -1 and 1"
            })
    void aMistakeIsNamed(String formula, String message) {
        assertThatThrownBy(() -> read(formula, "twice", "2*a"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theLimitsHold() {
        assertThatThrownBy(() -> read("root(root(root(x - y, x, 0, 9) - z, y, 0, 9) - a, z, 0, 9)"))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("within each other");
        assertThatThrownBy(() -> read("root(y - a, y, 0, 9) + ".repeat(Scope.MAX_ROOTS + 1) + "1"))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("256 roots");
    }
}
