package dev.epsnet.proof.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExpandedCircuitTest {
    private final CircuitBuilder builder = new CircuitBuilder(1);
    private final Affine t = builder.clamp(Affine.of(0).times(2), Interval.UNIT);

    @Test
    void aCubeIsThreeQuartersOfT1AndAQuarterOfT3() {
        ExpandedCircuit.ExpandedOutput cube = ExpandedCircuit.of(builder.build(List.of(builder.power(t, 1, 3, 1e-3))))
                .orElseThrow()
                .outputs()
                .get(0);
        assertThat(IntStream.range(0, cube.series().size())
                        .mapToObj(i -> cube.series().coefficient(i) + " T"
                                + cube.series().term(i)))
                .containsExactlyInAnyOrder("0.75 T1", "0.25 T3");
        assertThat(cube.radius()).isLessThan(1e-14);
    }

    @Test
    void aKinkOrAnUnclampedInputHasNoSeries() {
        assertThat(ExpandedCircuit.of(builder.build(List.of(builder.relu(t))))).isEmpty();
        assertThat(ExpandedCircuit.of(builder.build(List.of(builder.product(t, 1, Affine.of(0), 1, 1e-3)))))
                .isEmpty();
    }
}
