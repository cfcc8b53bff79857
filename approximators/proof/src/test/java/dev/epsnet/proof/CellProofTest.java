package dev.epsnet.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.UnprovedException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CellProofTest {
    private static final long PATIENCE = 10_000_000;

    @Test
    void theBoundIsAboveTheTrueError() {
        ProofFindings findings = prove(1, "sin(x)", 0.2, inputItself(1));
        assertThat(findings.misses()).isEmpty();
        assertThat(findings.worst().get(0).total()).isBetween(1 - Math.sin(1), 0.82 * 0.2);
        assertThat(findings.worst().get(0).total() + findings.driftLimit()).isBetween(0.199, 0.2);
    }

    @Test
    void aNarrowSpikeIsFound() {
        assertThat(prove(1, "x + exp(-(1e7*(x - 0.3))^2)", 0.5, inputItself(1))
                        .misses()
                        .get(0)
                        .parameters()[0])
                .isCloseTo(0.3, within(1e-7));
    }

    @Test
    void aClampMayActAcrossASeam() {
        Family capped = Family.of(new Circuit(1, List.of(new Op.Clamp(0, new Interval(0, 0.25))), List.of(1)));
        Gate gate = new Gate.Nearest(List.of(Affine.of(0), Affine.constant(0.6)), 1e-3, List.of(Interval.UNIT));
        Circuit circuit =
                new Circuit(1, List.of(new Op.Patches(List.of(0), gate, List.of(capped, capped))), List.of(1));
        assertThat(prove(1, "min(x, 0.25)", 1e-3, circuit).misses()).isEmpty();
        assertThat(prove(1, "min(x, 0.252)", 1e-3, circuit).misses()).isNotEmpty();
    }

    @Test
    void aProofThatIsGettingNowhereEndsAndNamesThePlace() {
        // Only cells narrower than the tolerance show that the kinks cancel, and they run along a whole line.
        assertThatThrownBy(() -> prove(2, "x + abs(x + y - 0.7) - abs(2*x + 2*y - 1.4)/2", 1e-9, inputItself(2)))
                .isInstanceOf(UnprovedException.class)
                .hasMessageStartingWith("it was getting nowhere near x1 = ")
                .satisfies(failure -> assertThat(
                                Arrays.stream(failure.getMessage().split(", "))
                                        .mapToDouble(part -> Double.parseDouble(part.split(" = ", -1)[1]))
                                        .sum())
                        .isCloseTo(0.7, within(1e-5)));
    }

    @Test
    void steadyProgressOutlastsThePatience() {
        assertThat(prove(2, "x + sin(90*x)*sin(90*y)*1e-3", 2e-3, inputItself(2))
                        .misses())
                .isEmpty();
    }

    private static Circuit inputItself(int inputs) {
        return new Circuit(inputs, List.of(), List.of(0));
    }

    private static ProofFindings prove(int dimension, String formula, double epsilon, Circuit circuit) {
        return CellProof.prove(
                ProofFixtures.task(dimension, formula, epsilon, Optional.empty()),
                CircuitBounds.of(circuit, ProofFixtures.erring(0)),
                PATIENCE);
    }
}
