package dev.epsnet.proof.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WireSensitivityTest {
    @Test
    void theGainThroughAChebyshevPolynomialIsItsDegreeSquared() {
        CircuitBuilder builder = new CircuitBuilder(1);
        Affine value = Affine.of(0);
        for (int doubling = 0; doubling < 3; doubling++) {
            value = builder.square(value, 1, 1).times(2).plus(-1);
        }
        WireSensitivity sensitivity =
                new WireSensitivity(builder.build(List.of(value)), List.of(Interval.UNIT), (wire, argument) -> 0);
        assertThat(sensitivity.gains(0)[0]).isBetween(64.0, 64.001);
    }

    @Property(seed = "1", tries = 200)
    void errorsOfAnySignStayWithinTheRangesAndGains(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double error = 0.05;
        List<Op> ops = new ArrayList<>();
        double[] exact = random.doubles(10, -1, 1)
                .map(x -> Math.max(-1, Math.min(1, 3 * x)))
                .toArray();
        double[] real = exact.clone();
        for (int wire = 2; wire < exact.length; wire++) {
            int last = wire - 1;
            int other = random.nextInt(wire);
            Affine map = Affine.of(last).times(random.nextDouble(-1, 1)).plus(0.5, Affine.of(other));
            int kind = random.nextInt(5);
            ops.add(List.of(
                            map,
                            new Op.Square(last, 1, 1),
                            new Op.Product(last, other, 1),
                            new Op.Relu(last),
                            new Op.Clamp(last, Interval.UNIT))
                    .get(kind));
            for (double[] v : List.of(exact, real)) {
                v[wire] = new double[] {
                            map.at(v),
                            v[last] * v[last],
                            v[last] * v[other],
                            Math.max(0, v[last]),
                            Interval.UNIT.clamp(v[last])
                        }
                        [kind];
            }
            real[wire] += random.nextBoolean() ? error : -error;
        }
        WireSensitivity sensitivity = new WireSensitivity(
                new Circuit(2, ops, List.of(9)),
                List.of(Interval.UNIT, Interval.UNIT),
                (wire, argument) -> wire < 2 ? 0 : error);
        double[] gains = sensitivity.gains(0);
        assertThat(IntStream.range(0, 10))
                .allMatch(wire -> sensitivity.range(wire).contains(real[wire]));
        assertThat(Math.abs(real[9] - exact[9]))
                .isLessThanOrEqualTo(error
                        * IntStream.range(2, 10)
                                .mapToDouble(wire -> gains[wire])
                                .sum());
    }
}
