package dev.epsnet.manifolds.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TargetLimitsTest {
    private static Target.Formulas withLimits(TargetFunction function) {
        return TargetLimits.of(
                (Target.Formulas) function.target(), function.domain().manifold());
    }

    @Test
    void aTargetThatWouldBeRefusedGetsItsLimit() {
        TargetFunction function = FormulaManifolds.function(FormulaManifolds.SEGMENT, "sin(3*x)/x");
        Program program = withLimits(function).program();
        assertThat(program.evaluate(new double[program.inputs().size()])).containsExactly(3);
    }

    // Plain intervals put zero in the first divisor, which is at least 0.05.
    @ParameterizedTest
    @ValueSource(strings = {"sin(x*x - x + 0.3)/(x*x - x + 0.3)", "sin(x + 1)/(x + 1)", "tanh(x*x/x)"})
    void anyOtherStaysAsItIsWritten(String formula) {
        TargetFunction function = FormulaManifolds.function(FormulaManifolds.SEGMENT, formula);
        assertThat(withLimits(function)).isSameAs(function.target());
    }
}
