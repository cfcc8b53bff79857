package dev.epsnet.proof.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.number.Interval;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KinkRelaxationTest {
    private static final Interval RANGE = new Interval(-2, 2);

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"y - max(x, y, z); 0", "min(x, y, z) - z; 0", "x - y - abs(y - x) + 1; 1", "max(x, y) - z; 4"})
    void theBranchThatCancelsIsFound(String formula, double highest) {
        assertThat(bound(GraphFixtures.BoxedFormula.of(formula, RANGE, RANGE, RANGE)))
                .isBetween(highest, highest + 1e-12);
    }

    @Property(tries = 200, seed = "1")
    void noValuePassesTheBound(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(kinked(random, 3), RANGE, RANGE, RANGE);
        double bound = bound(boxed);
        for (int trial = 0; trial < 100; trial++) {
            double[] point = random.doubles(3, -3, 3).map(RANGE::clamp).toArray();
            assertThat(boxed.program().evaluate(point)[0]).isLessThanOrEqualTo(bound + 1e-12);
        }
    }

    private static double bound(GraphFixtures.BoxedFormula boxed) {
        return KinkRelaxation.highest(boxed.plain(), boxed.graph().outputs().get(0));
    }

    private static String kinked(SplittableRandom random, int depth) {
        if (depth == 0) {
            return String.valueOf("xyz".charAt(random.nextInt(3)));
        }
        String left = kinked(random, depth - 1);
        String right = kinked(random, depth - 1);
        return switch (random.nextInt(5)) {
            case 0 -> "max(" + left + ", " + right + ")";
            case 1 -> "min(" + left + ", " + right + ")";
            case 2 -> "(" + left + " - abs(" + right + "))";
            case 3 -> "(abs(" + left + ") + " + right + ")";
            default -> "(" + left + " - 2*" + right + ")";
        };
    }
}
