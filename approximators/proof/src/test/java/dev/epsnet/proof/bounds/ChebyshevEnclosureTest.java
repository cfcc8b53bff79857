package dev.epsnet.proof.bounds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChebyshevEnclosureTest {
    @Property(seed = "1", tries = 100)
    void itHoldsExactProductsHoweverMuchIsPruned(@ForAll long seed, @ForAll boolean prunes) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] point = random.doubles(2, -1, 1).toArray();
        ChebyshevEnclosure product = ChebyshevEnclosure.ONE;
        BigDecimal exact = BigDecimal.ONE;
        for (int factor = 0; factor < 6; factor++) {
            double[] weights = random.doubles(3, -1, 1).toArray();
            Affine map = Affine.dense(new double[] {weights[0], weights[1]}, weights[2]);
            product = product.times(
                    ChebyshevEnclosure.of(map, axis -> ChebyshevEnclosure.variable(axis, Interval.UNIT), 0),
                    prunes ? 0.02 : 0);
            exact = exact.multiply(new BigDecimal(weights[2])
                    .add(new BigDecimal(weights[0]).multiply(new BigDecimal(point[0])))
                    .add(new BigDecimal(weights[1]).multiply(new BigDecimal(point[1]))));
        }
        double centre = new ChebyshevTable(List.of(point)).values(product.series())[0];
        assertThat(exact.doubleValue()).isCloseTo(centre, within(product.radius() + 1e-15 * product.magnitude()));
        assertThat(product.range().contains(exact.doubleValue())).isTrue();
        assertThat(product.radius()).isLessThan(prunes ? product.magnitude() : 1e-11);
    }

    @Test
    void whatHasNoBoundGivesNone() {
        assertThat(ChebyshevEnclosure.of(Interval.EMPTY)
                        .times(ChebyshevEnclosure.ONE, 0)
                        .range())
                .isEqualTo(Interval.ALL);
    }
}
