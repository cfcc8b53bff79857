package dev.epsnet.api.number;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.number.HighPrecisionOperators.ApproximateReal;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RoundingTest {
    @Property(seed = "1", tries = 2000)
    void sumsAndProductsAreBracketedByNearbyDoubles(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double a = AwkwardDoubles.awkward(random);
        double b = AwkwardDoubles.awkward(random);
        assertBrackets(Rounding.sumDown(a, b), new BigDecimal(a).add(new BigDecimal(b)), Rounding.sumUp(a, b));
        assertBrackets(
                Rounding.productDown(a, b), new BigDecimal(a).multiply(new BigDecimal(b)), Rounding.productUp(a, b));
    }

    @Test
    void exactResultsAreLeftAlone() {
        assertThat(Interval.of(0.25).plus(0.5)).isEqualTo(Interval.of(0.75));
        assertThat(Interval.of(1.5).times(-4)).isEqualTo(Interval.of(-6));
        assertThat(Interval.of(3).dividedBy(8)).isEqualTo(Interval.of(0.375));
        assertThat(Interval.of(49).sqrt()).isEqualTo(Interval.of(7));
    }

    @Property(seed = "1", tries = 200)
    void theErrorOfADotProductIsWithinItsBound(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int terms = random.nextInt(1, 30);
        double sum = 0;
        double magnitude = 0;
        BigDecimal exact = BigDecimal.ZERO;
        for (int term = 0; term < terms; term++) {
            double a = random.nextGaussian();
            double b = random.nextGaussian();
            sum += a * b;
            magnitude += Math.abs(a * b);
            exact = exact.add(new BigDecimal(a).multiply(new BigDecimal(b)));
        }
        assertThat(exact.subtract(new BigDecimal(sum)).abs())
                .isLessThanOrEqualTo(new BigDecimal(Rounding.error(terms, magnitude)));
    }

    private static void assertBrackets(double down, BigDecimal exact, double up) {
        assertThat(ApproximateReal.exactly(exact).isIn(new Interval(down, up))).isTrue();
        assertThat(up).isLessThanOrEqualTo(Math.nextUp(Math.nextUp(down)));
    }
}
