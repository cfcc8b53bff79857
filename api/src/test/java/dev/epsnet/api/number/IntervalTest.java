package dev.epsnet.api.number;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.number.HighPrecisionOperators.ApproximateReal;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class IntervalTest {
    @Test
    void piHoldsPi() {
        assertThat(ApproximateReal.exactly(HighPrecisionOperators.PI).isIn(Interval.PI))
                .isTrue();
    }

    @Property(seed = "1", tries = 1000)
    void theRadiusReachesBothEndsFromTheMiddle(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Interval interval =
                Interval.of(AwkwardDoubles.awkward(random)).hull(Interval.of(AwkwardDoubles.awkward(random)));
        BigDecimal middle = new BigDecimal(interval.middle());
        BigDecimal farthest =
                middle.subtract(new BigDecimal(interval.low())).max(new BigDecimal(interval.high()).subtract(middle));
        assertThat(ApproximateReal.exactly(farthest).isIn(new Interval(0, interval.radius())))
                .isTrue();
        assertThat(interval.middle()).isBetween(interval.low(), interval.high());
        assertThat(interval.at(random.nextDouble())).isBetween(interval.low(), interval.high());
    }

    @Test
    void setsCombineAsSets() {
        assertThat(new Interval(0, 2).intersect(new Interval(1, 3))).isEqualTo(new Interval(1, 2));
        assertThat(new Interval(0, 1).intersect(new Interval(2, 3))).isEqualTo(Interval.EMPTY);
        assertThat(Interval.EMPTY.hull(Interval.ONE).hull(Interval.of(-1))).isEqualTo(Interval.UNIT);
        assertThat(new Interval(-5, 0.5).clampedTo(Interval.UNIT)).isEqualTo(new Interval(-1, 0.5));
        assertThat(Interval.of(-0.0)).isEqualTo(Interval.ZERO);
    }

    @Test
    void wholePowersAcrossZeroAreTight() {
        assertThat(new Interval(-2, 3).pow(2)).isEqualTo(new Interval(0, 9));
        assertThat(new Interval(-2, 3).pow(3)).isEqualTo(new Interval(-8, 27));
        assertThat(new Interval(-4, -2).pow(-1)).isEqualTo(new Interval(-0.5, -0.25));
    }

    @Test
    void anOperationThatIsDefinedNowhereIsEmpty() {
        Interval negative = new Interval(-3, -2);
        assertThat(negative.sqrt()).isEqualTo(Interval.EMPTY);
        assertThat(negative.dividedBy(0)).isEqualTo(Interval.EMPTY);
        assertThat(Elementary.log(negative)).isEqualTo(Interval.EMPTY);
        assertThat(Elementary.asin(negative)).isEqualTo(Interval.EMPTY);
        assertThat(Elementary.pow(negative, Interval.of(0.5))).isEqualTo(Interval.EMPTY);
    }

    @Test
    void crestsAndPolesCountOnlyWhenInside() {
        assertThat(Elementary.sin(new Interval(1, 2)).high()).isEqualTo(1);
        assertThat(Elementary.sin(new Interval(0, 1)).high()).isLessThan(0.8415);
        assertThat(Elementary.tan(new Interval(1, 2))).isEqualTo(Interval.ALL);
        assertThat(Elementary.tan(new Interval(2, 4)).isBounded()).isTrue();
    }
}
