package dev.epsnet.proof.norm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.ProofFixtures;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HolderNormTest {
    @ParameterizedTest
    @CsvSource({"sin(3*x), 2, 9", "exp(2*x)/8, 3, 7.389056", "x*y*(1 - y), 2, 2", "sqrt(x), 0.5, 1"})
    void theBoundIsJustAboveTheNorm(String formula, double smoothness, double norm) {
        assertThat(bound(formula, smoothness, OptionalDouble.empty()))
                .isBetween(norm, (smoothness < 1 ? 3 : 1.03) * norm);
    }

    @Test
    void aFalseNormOrSmoothnessIsRefused() {
        assertThatThrownBy(() -> bound("sin(3*x)", 2, OptionalDouble.of(8.9))).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> bound("abs(x - 0.3)", 2, OptionalDouble.empty()))
                .hasMessageContaining("0.3");
    }

    private static double bound(String formula, double smoothness, OptionalDouble declared) {
        TargetFunction function =
                new TargetFunction(ProofFixtures.task(formula.contains("y") ? 2 : 1, formula, 1, Optional.empty()));
        return HolderNorm.bound(function, SmoothnessOrder.of(new HolderClass(smoothness, declared)), declared);
    }
}
