package dev.epsnet.api.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.number.Interval;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PricesTest {
    private static final Prices PRICES = new Prices(1, 4, 6, 26, 7, 25, 4);

    @Test
    void eachQuarteringOfTheErrorTakesATooth() {
        assertThat(PRICES.square(1.0 / 8)).isEqualTo(6);
        assertThat(PRICES.square(1.0 / 32)).isEqualTo(6 + 7);
        assertThat(PRICES.square(1.0 / 33)).isEqualTo(6 + 2 * 7);
        assertThat(PRICES.product(1.0 / 16)).isEqualTo(26 + 2 * 7);
        assertThat(PRICES.square(0)).isEqualTo(6 + 27 * 7);
    }

    @Test
    void aFamilyIsPricedWithoutItsRows() {
        CircuitBuilder patch = new CircuitBuilder(1);
        Affine square = patch.square(patch.varyingMultiple(Affine.of(0)), 2, 4.0 / 32);
        Family family = patch.family(List.of(square), 3, row -> {
            throw new AssertionError("a row was read");
        });
        CircuitBuilder builder = new CircuitBuilder(1);
        Gate gate = new Gate.Nearest(Collections.nCopies(3, Affine.of(0)), 1, List.of(new Interval(0, 4)));
        Circuit circuit = builder.build(
                builder.patches(List.of(builder.clamp(Affine.of(0), Interval.UNIT)), gate, List.of(family)));

        assertThat(PRICES.circuit(circuit)).isEqualTo(4 + 3 * (25 + 1 + 6 + 7));
    }
}
