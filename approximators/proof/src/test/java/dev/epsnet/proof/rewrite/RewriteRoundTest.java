package dev.epsnet.proof.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.GraphFixtures;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewriteRoundTest {
    private static final Interval POSITIVE = new Interval(0.25, 8);
    private static final Interval NEGATIVE = new Interval(-6, -0.5);
    private static final Interval SIGNED = new Interval(-3, 2);

    /** Here x is positive, y is negative and z has both signs. The rule is applied to the last node, or to the output. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3*x^2*y^3/(x + 1)             | PRODUCT   | 0 0 0   | EXP",
                "x*y*z/(x - y)^2               | PRODUCT   | 0 0 1 0 | EXP",
                "x*z/(y*(x + 1))               | PRODUCT   | 1 2 3 1 | POWER",
                "sqrt(x*y^2)*exp(z)*x^1.5      | PRODUCT   | 0 0 0   | LOG",
                "y - x^2                       | PRODUCT   | 0       | LOG",
                "log(exp(z) + 2*x*y^2 + 5)     | LOGARITHM |         | ABS",
                "log10(x^3*exp(z))             | LOGARITHM |         | LOG",
                "log(9*exp(x) + y + exp(z) - 1)| LOGARITHM |         | EXP",
                "sin(40*z)                     | PERIOD    | -7 5    | ABS",
                "cos(7*x + y)                  | PERIOD    | 8 1     | ABS",
                "cos(z)                        | PERIOD    | 1001 3  | ABS",
                "cosh(z + y)                   | EVEN      |         | ABS",
                "(z - 1)^4                     | EVEN      |         | ABS",
                "sqrt(2*(z - x)^2)             | NORM      |         | ABS",
                "sqrt(z^2 + 3*(x/y)^2 + 4)     | NORM      |         | MULTIPLY",
                "root(w^3 + x*w + y, w, 0, 50) | LOGARITHMIC_CALL | 1 0 1 | EXP",
                "root(w^3 + x*w + z, w, -9, 9) | LOGARITHMIC_CALL | 1 0 0 | LOG",
                "(z^4 + y^2)^-1.5              | NORM      |         | POWER"
            })
    void aRuleKeepsTheValue(String formula, RewriteRule rule, String numbers, Operator written) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(formula, POSITIVE, NEGATIVE, SIGNED);
        FormulaGraph rewritten = rewritten(boxed, rule, numbers);
        assertThat(rewritten.nodes())
                .anyMatch(node -> node.is(written))
                .isNotEqualTo(boxed.graph().nodes());
        assertSameValues(boxed, rewritten);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x*z                | PRODUCT   | 0 0",
                "x*(x - 0.25)       | PRODUCT   | 0 0",
                "x*y                | PRODUCT   | 1",
                "sqrt(x)            | PRODUCT   | 1",
                "log(x + z + 4)     | LOGARITHM |",
                "exp(x)             | LOGARITHM |",
                "cosh(z)            | PERIOD    | 0 1",
                "cos(z)             | PERIOD    | 0 0",
                "sin(z)             | EVEN      |",
                "z^3                | EVEN      |",
                "root(w^3 + x*w + z, w, -9, 9) | LOGARITHMIC_CALL | 1 1 0",
                "root(w^3 + x*w + z, w, -9, 9) | LOGARITHMIC_CALL | 0 0 1",
                "root(w^3 + x*w + z, w, -9, 9) | LOGARITHMIC_CALL | 1",
                "exp(x)             | LOGARITHMIC_CALL | 1 1",
                "sqrt(z^2 + x)      | NORM      |",
                "sqrt(99*y^2 - z^2) | NORM      |"
            })
    void aRuleWhoseConditionFailsIsRefused(String formula, RewriteRule rule, String numbers) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(formula, POSITIVE, NEGATIVE, SIGNED);
        assertThatThrownBy(() -> rewritten(boxed, rule, numbers)).isInstanceOf(UnprovedException.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x/(exp(x) - 1)                         | 1",
                "sin(x)*x + cos(2*x) + y^2              | 2",
                "(0.1*x + 0.3*z)*sin(x + 3*z + 1)       | 1",
                "exp(sin(x) + y)*(sin(x) + y)           | 2",
                "sqrt(abs(z))*z + x*y                   | 2",
                "log(1 + exp(x*y))                      | 2"
            })
    void fusionJoinsWhatDependsOnOneForm(String formula, int nodes) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(formula, POSITIVE, NEGATIVE, SIGNED);
        FormulaGraph fused = new Fusion(boxed.plain(), List.of()).graph();
        assertThat(fused.nodes()).hasSize(nodes);
        assertSameValues(boxed, fused);
    }

    @Property(seed = "1", tries = 30)
    void anyCutsKeepTheValue(@ForAll long seed) {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of(
                "exp(-abs(z - 0.1*x))*(z - 0.1*x)^2 + max(sin(y), y^2/9)/(1 + y^2) + sqrt(x)*log(x + 1)",
                POSITIVE,
                NEGATIVE,
                SIGNED);
        SplittableRandom random = new SplittableRandom(seed);
        List<Integer> cuts = IntStream.range(0, boxed.graph().nodes().size())
                .filter(node -> random.nextInt(3) == 0)
                .boxed()
                .toList();
        assertSameValues(boxed, new Fusion(boxed.plain(), cuts).graph());
    }

    private static FormulaGraph rewritten(GraphFixtures.BoxedFormula boxed, RewriteRule rule, String numbers) {
        FormulaGraph graph = boxed.graph();
        int site = graph.nodes().size() - (graph.outputs().get(0).isSingle() ? 1 : 0);
        List<Integer> parsed = numbers == null
                ? List.of()
                : Arrays.stream(numbers.split(" ")).map(Integer::valueOf).toList();
        return RewriteRound.apply(boxed.plain(), List.of(new Rewrite(rule, site, parsed)));
    }

    private static void assertSameValues(GraphFixtures.BoxedFormula boxed, FormulaGraph graph) {
        for (double[] point : boxed.points(12)) {
            double exact = boxed.exactValue(point);
            Interval value = GraphFixtures.valueAt(graph, point);
            assertThat(value.widen(4 * Math.ulp(exact)).contains(exact))
                    .as("%s holds %s", value, exact)
                    .isTrue();
            assertThat(value.width()).isLessThan(1e-11 * (1 + Math.abs(exact)));
        }
    }
}
