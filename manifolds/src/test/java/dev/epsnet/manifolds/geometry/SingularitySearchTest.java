package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SingularitySearchTest {
    private static final Tolerance ABSOLUTE = Tolerance.absolute(1e-3);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1 + log(x)      | 'log(x)' has no finite value at x = 0:         | 'log' is applied to 0
            1/(x-0.3)       | '1/(x-0.3)' has no finite value at x = 0.3:    | division by 'x-0.3'
            (exp(x)-1)/x    | '(exp(x)-1)/x' has no finite value at x = 0:   | division by 'x'
            tan(2*x)        | 'tan(2*x)' has no finite value at x = 0.785398 | 'tan' is applied to 1.570796
            sqrt(x - 0.5)   | 'sqrt(x - 0.5)' has no finite value at x = 0.  | 'sqrt' is applied to -
            exp(1000*x)     | 'exp(1000*x)' has no finite value at x =       | too large
            """)
    void aRefusalNamesTheSubExpressionThePlaceAndTheCause(String formula, String place, String cause) {
        assertThatThrownBy(() -> search(formula, ABSOLUTE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(place, cause);
    }

    // Plain intervals put zero in the last divisor, which is at least 0.05.
    @ParameterizedTest
    @ValueSource(strings = {"sqrt(x)", "sqrt(1 - x^2)", "asin(x)", "x^0.3", "1/(x*x - x + 0.3)"})
    void aFormulaThatIsFiniteThroughoutPasses(String formula) {
        assertThatNoException().isThrownBy(() -> search(formula, ABSOLUTE));
    }

    @Test
    void aRelativeToleranceIsRefusedOnlyAtAZero() {
        assertThatThrownBy(() -> search("x - 0.3", Tolerance.relative(1e-3)))
                .hasMessageContaining("'f' reaches zero near x = 0.3,");
        assertThatNoException().isThrownBy(() -> search("x*x - x + 0.3", Tolerance.relative(1e-3)));
    }

    private static void search(String formula, Tolerance tolerance) {
        SingularitySearch.refuse(FormulaManifolds.function(FormulaManifolds.SEGMENT, formula), List.of(tolerance));
    }
}
