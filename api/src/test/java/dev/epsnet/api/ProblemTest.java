package dev.epsnet.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spec.Spec;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemTest {
    private static final Problem BARE = Problem.on(Spec.EMPTY);
    private static final Problem PAIR = BARE.target("x").target("g", "2*x");

    @Test
    void aLoneTargetIsNamedFAndKeepsThatNameBesideOthers() {
        assertThat(BARE.target("x").outputs()).containsExactly("f");
        assertThat(PAIR.formulas()).containsExactly(Map.entry("f", "x"), Map.entry("g", "2*x"));
    }

    @Test
    void oneToleranceServesEveryOutput() {
        assertThat(PAIR.epsilon(Tolerance.relative(0.1)).tolerances())
                .containsExactly(Tolerance.relative(0.1), Tolerance.relative(0.1));
    }

    @Test
    void settingOneOutputsToleranceLeavesTheOthers() {
        assertThat(PAIR.epsilon(0.5).epsilon("g", Tolerance.relative(0.1)).tolerances())
                .containsExactly(Tolerance.absolute(0.5), Tolerance.relative(0.1));
    }

    @Test
    void tolerancesMustNameExactlyTheOutputs() {
        assertThatThrownBy(PAIR.epsilon("f", Tolerance.absolute(1))::tolerances)
                .hasMessage("'epsilon' needs the key 'g'.");
        assertThatThrownBy(PAIR.epsilon(1).epsilon("G", Tolerance.absolute(1))::tolerances)
                .hasMessageContaining("unknown key 'G'. Did you mean 'g'?");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
    void aToleranceMustBePositive(double epsilon) {
        assertThatThrownBy(() -> PAIR.epsilon(epsilon))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("positive");
    }

    @Test
    void aRelativeToleranceScalesWithTheValue() {
        assertThat(Tolerance.relative(0.25).at(-8)).isEqualTo(2);
        assertThat(Tolerance.absolute(0.25).at(-8)).isEqualTo(0.25);
    }

    @Test
    void anUnknownKeyGetsASuggestion() {
        assertThatThrownBy(() -> Problem.from(Spec.of(Map.of("epsilom", 1))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Did you mean 'epsilon'?");
    }

    @Test
    void codeAndFormulasReplaceEachOther() {
        Problem coded = PAIR.target(point -> point[0]);
        assertThat(coded.outputs()).containsExactly("f");
        assertThat(coded.spec().find("target")).isEmpty();
        assertThat(coded.epsilon(1).code()).isPresent();
        assertThat(coded.target("x").code()).isEmpty();
    }
}
