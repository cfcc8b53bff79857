package dev.epsnet.proof.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.rewrite.Fusion;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraphRangesTest {
    private static final Interval RANGE = new Interval(-2, 2);

    /** The argument of the sine has these ends, which plain intervals put much too far out. */
    @ParameterizedTest
    @CsvSource({
        "x^2 - x + 1,                     0.75,     7",
        "sqrt(x^2 + y^2 + 0.01) - x,      0.002498, 4.830194",
        "exp(x)/(exp(x) + exp(y) + exp(z)), 0.009074, 0.964664",
        "x*y - y*z + x*z,                 -12,      4",
        "x*exp(-x^2)*(3 + y),             -2.144410, 2.144410"
    })
    void aSearchedRangeHoldsTheTrueOneClosely(String argument, double low, double high) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of("sin(" + argument + ")", RANGE, RANGE, RANGE);
        GraphRanges ranges =
                GraphRanges.searched(boxed.coordinates(), boxed.graph(), GraphRanges.SearchEffort.THOROUGH);
        Interval found = ranges.arguments(boxed.graph().nodes().size() - 1).get(0);
        assertThat(found.low()).isBetween(low > 0 ? low / 2 : low - 0.05 * (high - low), low + 1e-6);
        assertThat(found.high()).isBetween(high - 1e-6, high + 0.05 * (high - low));

        List<Interval> claims = new ArrayList<>(ranges.claims());
        assertThat(GraphRanges.claimed(boxed.coordinates(), boxed.graph(), claims)
                        .claims())
                .isEqualTo(claims);
        claims.set(claims.size() - 1, new Interval(found.low(), high - 1e-4));
        assertThatThrownBy(() -> GraphRanges.claimed(boxed.coordinates(), boxed.graph(), claims))
                .hasMessageContaining("may leave the range");
    }

    @ParameterizedTest
    @CsvSource({
        "sqrt(x^2 + 0.01) - x, 1",
        "x*y - x^2 - y^2 - 0.1, -1",
        "x^2 - 2*x + 1, 0",
        "(x - 0.3)^2 + y^2 - 1e-9, 0"
    })
    void aSignIsGivenOnlyToWhatIsNeverZero(String formula, int sign) {
        GraphRanges ranges =
                GraphFixtures.BoxedFormula.of(formula, RANGE, RANGE).plain();
        assertThat(ranges.sign(ranges.graph().outputs().get(0))).isEqualTo(sign);
    }

    /** Between any two points the function changes by no more than the capped slope and the variation say. */
    @ParameterizedTest
    @ValueSource(
            strings = {"sqrt(x)", "sqrt(x)*sin(9*x)", "exp(-1/(2*x))", "sqrt(1 - x^2)", "x^2/(1 + 50*(x - 0.4)^2)"})
    void aCappedSlopeAndItsVariationCoverEveryChange(String formula) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(formula, new Interval(0, 1));
        PiecewiseEnclosure enclosure = GraphRanges.plain(
                        boxed.coordinates(), new Fusion(boxed.plain(), List.of()).graph())
                .enclosure(0);
        PiecewiseEnclosure.SlopeCap cap = enclosure.cap(1e-3);
        assertThat(cap.slope()).isLessThan(1e4);
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 2000; trial++) {
            double start = boxed.box().get(0).at(random.nextDouble(-0.2, 1.2));
            Interval part = Interval.of(start)
                    .widen(Math.pow(10, -random.nextDouble(12)))
                    .intersect(boxed.box().get(0));
            double change =
                    boxed.program().evaluate(part.high())[0] - boxed.program().evaluate(part.low())[0];
            assertThat(enclosure
                            .slope(part, cap.slope())
                            .times(part.width())
                            .widen(cap.variation() + 1e-12)
                            .contains(change))
                    .as("on %s", part)
                    .isTrue();
            assertThat(enclosure
                            .values(part)
                            .widen(1e-12)
                            .contains(boxed.program().evaluate(start)[0]))
                    .isTrue();
        }
    }
}
