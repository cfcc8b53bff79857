package dev.epsnet.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.hatgrid.BoxHatGrid;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.proof.norm.HolderClass;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class GridProofTest {
    private static final int STEPS = 10;
    private static final Task TASK =
            ProofFixtures.task(1, "x^2/2", 0.01, Optional.of(new HolderClass(2, OptionalDouble.empty())));

    @Test
    void blendedTangentsOfAParabolaErrByAnEighthOfTheStepSquared() {
        assertThat(prove(grid(node -> tangent(node, node, 0))).worst().get(0).total())
                .isBetween(0.00125, 0.0013);
    }

    @Test
    void sabotageIsRefused() {
        assertThatThrownBy(() -> prove(grid(node -> tangent(node, node, node == 7 ? 0.01 : 0))))
                .hasMessageContaining("the bound comes to");
        assertThatThrownBy(() -> prove(grid(node -> tangent(node, Math.min(node, 9), 0))))
                .hasMessageContaining("not at its node");
        Circuit sound = grid(node -> tangent(node, node, 0));
        assertThatThrownBy(() -> prove(new Circuit(1, sound.ops(), List.of(0)))).hasMessageContaining("not a grid");
    }

    private static double[] tangent(int node, int placed, double error) {
        double x = (double) node / STEPS;
        return HatGrid.row(new int[] {placed}, List.of(new double[] {x * x / 2 + error, x / STEPS}));
    }

    private static Circuit grid(IntFunction<double[]> rows) {
        return new BoxHatGrid(
                        new TargetFunction(TASK),
                        new HatGrid(new Lattice(1, STEPS, Double.POSITIVE_INFINITY), 1, 1, 20))
                .circuit(rows, new double[] {9});
    }

    private static ProofFindings prove(Circuit circuit) {
        return GridProof.prove(TASK, circuit, ProofFixtures.erring(1e-12));
    }
}
