package dev.epsnet.api.number;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.HighPrecisionOperators.ApproximateReal;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every proof rests on this: an operator's interval holds its true value at each member of the operands. */
class OperatorEnclosureTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    // A true value is costly, so each is tried against many intervals.
    @Property(seed = "1", tries = 6000, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void randomIntervalsHoldTheTrueValue(@ForAll Operator operator, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed + operator.name().hashCode());
        double a = AwkwardDoubles.awkward(random);
        double b = AwkwardDoubles.awkward(random);
        assertEncloses(operator, a, b, randomlyAround(a, random), randomlyAround(b, random));
    }

    @ParameterizedTest
    @EnumSource
    void intervalsThatEndOnEdgesHoldTheTrueValue(Operator operator) {
        for (double a : AwkwardDoubles.EDGES) {
            for (double b : operator.isUnary() ? List.of(0.0) : AwkwardDoubles.EDGES) {
                assertEncloses(operator, a, b, endingAt(a), endingAt(b));
            }
        }
    }

    /** By the mean value theorem, which also holds across a kink. */
    @Property(seed = "1", tries = 3000, shrinking = ShrinkingMode.OFF)
    void theSlopesAccountForEveryChange(@ForAll Operator operator, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double step = Math.pow(10, -random.nextDouble(0, 6));
        Interval a = Interval.of(random.nextDouble(-1, 3));
        Interval b = Interval.of(random.nextBoolean() ? random.nextInt(-3, 4) : random.nextDouble(-1, 3));
        Interval nextA = Interval.of(a.low() + step * random.nextDouble(-1, 1));
        Interval nextB = Interval.of(b.low() + (random.nextBoolean() ? 0 : step * random.nextDouble(-1, 1)));
        Interval left = a.hull(nextA);
        Interval right = b.hull(nextB);
        if (operator.isDefinedOn(left, right)) {
            Interval byRight = b.equals(nextB)
                    ? Interval.ZERO
                    : operator.slopeInRight(left, right).times(nextB.minus(b));
            Interval foreseen =
                    operator.slopeInLeft(left, right).times(nextA.minus(a)).plus(byRight);
            Interval change = operator.apply(nextA, nextB).minus(operator.apply(a, b));
            assertThat(foreseen.intersect(change).isEmpty())
                    .as("%s on %s and %s", operator, left, right)
                    .isFalse();
            assertThat(operator.slopeInLeft(a, b).width())
                    .isLessThan(1e-9 * (1 + operator.slopeInLeft(a, b).magnitude()));
        }
    }

    // The whole line would pass the tests above.
    @ParameterizedTest
    @EnumSource
    void theEnclosureAtAPointIsNarrow(Operator operator) {
        double a = operator == Operator.ACOSH ? 1.7 : 0.7;
        Interval result = operator.apply(Interval.of(a), Interval.of(0.3));
        assertThat(result.width())
                .isLessThan(operator == Operator.POWER || operator.ulps() == Elementary.ULPS_ALLOWED ? 1e-14 : 2e-14);
        assertThat(result.contains(operator.apply(a, 0.3))).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"ERF", "ERFC"})
    void theErrorFunctionsKeepTheirRelativeAccuracy(Operator operator) {
        for (double x = 0.01; x < 26; x *= x > 0.8 && x < 1.3 ? 1.01 : 1.3) {
            for (double a : new double[] {x, -x}) {
                assertEncloses(operator, a, 0, List.of(Interval.of(a)), List.of());
                Interval result = operator.apply(Interval.of(a), Interval.ZERO);
                assertThat(result.width()).isLessThan(1e-13 * result.mignitude());
            }
        }
    }

    /** By Taylor's theorem. A wrong coefficient would leave more than the remainder, which is small. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "NEGATE", "ABS", "MIN", "MAX"})
    void theTaylorCoefficientsGiveTheTrueValueNearby(Operator operator) {
        Interval exponent = Interval.of(0.3);
        for (double centre : new double[] {-2.5, -0.5, 0.5, 2.5}) {
            Interval around = new Interval(centre, centre + 0.0625);
            if (operator.isDefinedOn(around, exponent)) {
                ApproximateReal truth =
                        HighPrecisionOperators.of(operator, around.high(), 0.3).orElseThrow();
                Interval[] terms = operator.coefficients(Interval.of(centre), exponent, 12);
                Interval sum = Interval.ALL;
                for (int degree = 1; degree < terms.length; degree++) {
                    sum = operator.coefficients(around, exponent, degree + 1)[degree];
                    for (int k = degree - 1; k >= 0; k--) {
                        sum = sum.times(0.0625).plus(terms[k]);
                    }
                    assertThat(truth.isIn(sum))
                            .as("degree %d at %s", degree, centre)
                            .isTrue();
                }
                assertThat(sum.width()).isLessThan(1e-9);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyOperandGivesAnEmptyResult(Operator operator) {
        for (Interval other : List.of(Interval.ZERO, Interval.ONE, Interval.UNIT, Interval.ALL)) {
            assertThat(operator.apply(Interval.EMPTY, other)).isEqualTo(Interval.EMPTY);
            if (!operator.isUnary()) {
                assertThat(operator.apply(other, Interval.EMPTY)).isEqualTo(Interval.EMPTY);
            }
        }
    }

    private static List<Interval> randomlyAround(double value, SplittableRandom random) {
        return Stream.concat(
                        Stream.of(Interval.of(value)),
                        Stream.generate(() -> AwkwardDoubles.around(value, random))
                                .limit(5))
                .toList();
    }

    private static List<Interval> endingAt(double value) {
        return Stream.of(value, 0.0, -1.0, 1.0, -INFINITY, INFINITY)
                .map(end -> new Interval(Math.min(value, end), Math.max(value, end)))
                .toList();
    }

    private static void assertEncloses(
            Operator operator, double a, double b, List<Interval> lefts, List<Interval> rights) {
        Optional<ApproximateReal> truth = HighPrecisionOperators.of(operator, a, b);
        for (Interval left : lefts) {
            for (Interval right : operator.isUnary() ? List.of(left) : rights) {
                Interval result = operator.apply(left, right);
                boolean sound =
                        truth.map(real -> real.isIn(result)).orElseGet(() -> !operator.isDefinedOn(left, right));
                assertThat(sound)
                        .withFailMessage(() -> "%s at %s in %s and %s in %s is %s, but gave [%s, %s]"
                                .formatted(operator, a, left, b, right, truth, result.low(), result.high()))
                        .isTrue();
            }
        }
    }
}
