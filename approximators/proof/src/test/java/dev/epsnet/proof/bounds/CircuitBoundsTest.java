package dev.epsnet.proof.bounds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.ProofFixtures;
import java.util.List;
import org.junit.jupiter.api.Test;

class CircuitBoundsTest {
    private static final Family TRIPLE =
            Family.of(new Circuit(1, List.of(Affine.of(0).times(3)), List.of(1)));
    private static final List<Affine> SCORES =
            List.of(Affine.of(0), Affine.of(0).times(-1));
    private static final Discs BALLS = Discs.balls(List.of(new double[] {0}, new double[] {1}), 9);

    @Test
    void errorsAndSlopesPassThroughBlocksAndGates() {
        // Each wire errs by 1e-6: a patch's result by 7e-6, the gate's by 1e-6 more, and then it is doubled.
        assertGives(doubled(new Op.Block(List.of(0), TRIPLE.body(), 0)), 17e-6, 6);
        assertGives(doubled(gated(new Gate.Nearest(SCORES, 0.1, range(4)))), 17e-6, 6);
        assertGives(doubled(gated(new Gate.Support(BALLS, range(7)))), 31e-6, 12);
    }

    @Test
    void falseClaimsAreRefusedByName() {
        assertRefused(new Op.Square(0, 0.99, 1), 0, "a square's argument");
        assertRefused(gated(new Gate.Nearest(SCORES, 0.1, range(2.9))), 0, "a patch may leave");
        assertRefused(gated(new Gate.Nearest(SCORES, 0.1, range(9))), 0.04, "a gate's margin");
        assertRefused(gated(new Gate.Support(BALLS, range(5.9))), 0, "add up to more");
        Discs cut = new Discs(
                List.of(new double[] {0}, new double[] {1}), 9, List.of(new double[][] {{1}}, new double[][] {{1}}), 1);
        assertRefused(gated(new Gate.Support(cut, range(7))), 0, "discs that have directions");
        assertThatThrownBy(
                        () -> CircuitBounds.of(doubled(new Op.Product(0, 0, 1)), ProofFixtures.erring(0), range(1.001)))
                .hasMessageContaining("a product's factor");
    }

    @Test
    void aFactorThatErrorsCarryPastOneIsPaidFor() {
        double inside = CircuitBounds.of(doubled(new Op.Product(0, 0, 1)), ProofFixtures.erring(1e-3), range(0.999))
                .worst(0)
                .total();
        double past = bounds(doubled(new Op.Product(0, 0, 1)), 1e-3).worst(0).total();
        assertThat(past - inside).isBetween(12e-3, 12.1e-3);
    }

    @Test
    void nanFailsEveryClaim() {
        assertRefused(new Op.Square(0, 9, 1), Double.NaN, "a square's argument");
        assertRefused(new Op.Product(0, 0, 1), Double.NaN, "a product's factor");
        assertRefused(gated(new Gate.Nearest(SCORES, 0.1, range(9))), Double.NaN, "a gate's margin");
        assertRefused(gated(new Gate.Support(BALLS, range(9))), Double.NaN, "add up to more");
    }

    private static void assertGives(Circuit circuit, double error, double slope) {
        assertThat(bounds(circuit, 1e-6).worst(0).total()).isBetween(error, 1.0001 * error);
        assertThat(bounds(circuit, 1e-6).worst(0).slope()).isBetween(slope, 1.0001 * slope);
    }

    private static void assertRefused(Op op, double error, String cause) {
        assertThatThrownBy(() -> bounds(doubled(op), error))
                .isInstanceOf(UnprovedException.class)
                .hasMessageContaining(cause);
    }

    private static CircuitBounds bounds(Circuit circuit, double error) {
        return CircuitBounds.of(circuit, ProofFixtures.erring(error), range(1));
    }

    private static Circuit doubled(Op op) {
        return new Circuit(1, List.of(op, Affine.of(1).times(2)), List.of(2));
    }

    private static Op gated(Gate gate) {
        return new Op.Patches(List.of(0), gate, List.of(TRIPLE, TRIPLE));
    }

    private static List<Interval> range(double size) {
        return List.of(Interval.ZERO.widen(size));
    }
}
