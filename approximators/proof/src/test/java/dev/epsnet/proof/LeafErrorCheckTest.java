package dev.epsnet.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.taylormodel.EnclosedValue;
import dev.epsnet.proof.taylormodel.TaylorModel;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.List;
import org.junit.jupiter.api.Test;

class LeafErrorCheckTest {
    private static final TaylorSpace SPACE = TaylorSpace.of(1, 4);
    private static final ParameterCell CELL = new ParameterCell(0, List.of(Interval.UNIT));
    private static final TaylorModel X = SPACE.variable(0, Interval.UNIT);

    private final LeafErrorCheck check = new LeafErrorCheck(
            List.of(Tolerance.absolute(1)),
            CircuitBounds.of(new Circuit(1, List.of(), List.of(0)), ProofFixtures.erring(0)),
            List.of(EnclosedValue.of(SPACE.constant(Interval.ZERO))));

    @Test
    void itBoundsAnErrorWhoseTermsCancel() {
        // The peak of x - x^3 is 2 / sqrt(27).
        assertThat(check.holds(CELL, List.of(X.plus(-1, X.times(X).times(X))), List.of(), List.of()))
                .isTrue();
        assertThat(check.addTo(ProofFindings.none(1)).worst().get(0).total()).isBetween(2 / Math.sqrt(27), 0.76);
    }

    @Test
    void anErrorCountsOnlyWhereTheLeafIsOpen() {
        List<TaylorModel> error = List.of(X.plus(Interval.ONE).times(0.6));
        assertThat(check.holds(CELL, error, List.of(X), List.of())).isTrue();
        assertThat(check.holds(CELL, error, List.of(X.times(-1)), List.of())).isFalse();
        assertThat(check.miss().orElseThrow().parameters()[0]).isBetween(0.3, 1.0);
    }

    @Test
    void aClampThatWasLeftOutMustBeIdle() {
        List<LeafErrorCheck.UnclampedValue> clamp =
                List.of(new LeafErrorCheck.UnclampedValue(X, new Interval(-2, 0.1)));
        assertThat(check.holds(CELL, List.of(X.times(0)), List.of(X), clamp)).isTrue();
        assertThat(check.holds(CELL, List.of(X.times(0)), List.of(X.times(-1)), clamp))
                .isFalse();
        assertThat(check.clampActs()).isTrue();
    }

    @Test
    void nanDoesNotHold() {
        assertThat(check.holds(CELL, List.of(X.times(Double.NaN)), List.of(), List.of()))
                .isFalse();
    }
}
