package dev.epsnet.proof.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.graph.GraphFixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaSimplifierTest {
    private static final Interval RANGE = new Interval(0.5, 2);

    /** Saved models count on these very numbers of nodes. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2*x - y/3 + 1          | 0",
                "x*y/x                  | 0",
                "x*y + y*x              | 1",
                "log(x/y^3)             | 2",
                "x/y/z                  | 3",
                "x*(y/x + z)            | 1",
                "1/(2 + 3*exp(-40*x))   | 1",
                "min(x, y) + abs(z)     | 1",
                "(x + y)*(x + y + z)    | 1",
                "x^y                    | 3"
            })
    void simplifyingSavesNodesAndKeepsTheValue(String formula, int nodes) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(formula, RANGE, RANGE, RANGE);
        double[] point = {0.7, 1.9, 1.2};
        assertThat(boxed.graph().nodes()).hasSize(nodes);
        assertThat(GraphFixtures.valueAt(boxed.graph(), point).middle())
                .isCloseTo(boxed.exactValue(point), within(1e-13));
    }

    @Test
    void constantsThatOnlyLookAlikeDoNotCancel() {
        assertThat(GraphFixtures.BoxedFormula.of("sin(0.1*x) - sin(0.100000000000000001*x)", Interval.UNIT)
                        .graph()
                        .nodes())
                .hasSize(2);
    }
}
