package dev.epsnet.api.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.number.Interval;
import java.util.List;
import org.junit.jupiter.api.Test;

class InlinedCircuitTest {
    private static final Affine X = Affine.of(0);
    private static final List<Affine> SCORES = List.of(X.times(-1), X);
    private static final Interval RANGE = new Interval(0, 8);
    private static final Gate NEAREST = new Gate.Nearest(SCORES, 1, List.of(RANGE));

    @Test
    void aMaximumTakesTheOpenPatchesAndPushesDownOneThatIsClosing() {
        InlinedCircuit inlined = InlinedCircuit.of(gated(NEAREST, Affine.constant(7), Affine.constant(2)));

        assertThat(at(inlined, -1)).isEqualTo(7);
        assertThat(at(inlined, 0.25)).isEqualTo(7);
        assertThat(at(inlined, 0.375)).isEqualTo(7 - 8 / 2.0);
        assertThat(at(inlined, 1)).isEqualTo(2);
        assertThat(inlined.claims()).containsEntry(inlined.circuit().outputs().get(0), RANGE);
    }

    @Test
    void aBlendHandsEachPatchTheHighestScoreAndAddsThemUp() {
        Gate blend = new Gate.Blend(SCORES, List.of(9.0, 9.0), List.of(RANGE));

        assertThat(at(InlinedCircuit.of(gated(blend, Affine.of(1).times(2), X)), -3))
                .isEqualTo(2 * 3 - 3);
    }

    @Test
    void patchesThatAreKeptStayAsTheyAre() {
        Circuit circuit = gated(NEAREST, X, X);
        InlinedCircuit inlined = InlinedCircuit.of(circuit, patches -> true);

        assertThat(inlined.circuit()).isEqualTo(circuit);
        assertThat(inlined.kept()).isEqualTo(circuit.ops());
    }

    private static Circuit gated(Gate gate, Affine first, Affine second) {
        CircuitBuilder builder = new CircuitBuilder(1);
        List<Family> families = List.of(first, second).stream()
                .map(value -> Family.of(new CircuitBuilder(1 + gate.extras()).build(List.of(value))))
                .toList();
        return builder.build(builder.patches(builder.inputs(), gate, families));
    }

    private static double at(InlinedCircuit inlined, double x) {
        double[] wires = new double[inlined.circuit().wires()];
        wires[0] = x;
        int next = 1;
        for (Op op : inlined.circuit().ops()) {
            wires[next++] = op instanceof Op.Relu relu
                    ? Math.max(0, wires[relu.wire()])
                    : op instanceof Op.Clamp clamp
                            ? clamp.limits().clamp(wires[clamp.wire()])
                            : ((Affine) op).at(wires);
        }
        return wires[inlined.circuit().outputs().get(0)];
    }
}
