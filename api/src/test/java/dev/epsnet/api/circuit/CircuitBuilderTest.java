package dev.epsnet.api.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CircuitBuilderTest {
    private final CircuitBuilder builder = new CircuitBuilder(2);
    private final Affine x = builder.inputs().get(0);
    private final Affine y = builder.inputs().get(1);

    @Test
    void anInputNeedsNoOperation() {
        assertThat(builder.build(List.of(y))).isEqualTo(new Circuit(2, List.of(), List.of(1)));
    }

    @Test
    void maxGivesTheLarger() {
        Circuit circuit = builder.build(List.of(builder.max(x, y)));
        assertThat(run(circuit, 3, -1)).isEqualTo(3);
        assertThat(run(circuit, -3, -1)).isEqualTo(-1);
    }

    @Test
    void inliningRenamesWiresAndOpensBlocks() {
        Circuit square = new Circuit(1, List.of(new Op.Square(0, 10, 1e-3)), List.of(1));
        Circuit nested = new Circuit(
                2,
                List.of(
                        new Op.Clamp(0, new Interval(0, 4)),
                        new Op.Block(List.of(2), square, 1e-3),
                        Affine.of(3).plus(-1, Affine.of(1))),
                List.of(4));
        Circuit circuit = builder.build(builder.inline(nested, List.of(y.times(2), x)));
        assertThat(circuit.ops()).noneMatch(Op.Block.class::isInstance);
        assertThat(run(circuit, 1, 1.5)).isEqualTo(8);
        assertThat(run(circuit, 1, 5)).isEqualTo(15);
    }

    @Test
    void aGateMustHaveAScoreForEachPatch() {
        Family patch = Family.of(new Circuit(2, List.of(), List.of(0)));
        Gate gate = new Gate.Nearest(List.of(x, y), 0.1, List.of(Interval.UNIT));
        assertThat(builder.build(builder.patches(builder.inputs(), gate, List.of(patch, patch)))
                        .patchCount())
                .isEqualTo(2);
        assertThatIllegalArgumentException().isThrownBy(() -> builder.patches(builder.inputs(), gate, List.of(patch)));
    }

    @Test
    void aWireCannotBeReadBeforeItIsWritten() {
        assertThatIllegalArgumentException().isThrownBy(() -> builder.build(List.of(builder.relu(Affine.of(2)))));
    }

    /** The first output of a circuit without nested ones. */
    private static double run(Circuit circuit, double... inputs) {
        double[] wires = Arrays.copyOf(inputs, circuit.wires());
        int next = inputs.length;
        for (Op op : circuit.ops()) {
            double first = wires[op.arguments().get(0)];
            if (op instanceof Affine affine) {
                wires[next++] = affine.at(wires);
            } else if (op instanceof Op.Clamp clamp) {
                wires[next++] = clamp.limits().clamp(first);
            } else {
                wires[next++] = op instanceof Op.Square ? first * first : Math.max(first, 0);
            }
        }
        return wires[circuit.outputs().get(0)];
    }
}
