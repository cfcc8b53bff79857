package dev.epsnet.proof.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaGraphTest {
    private static final List<String> NAMES = List.of("x1", "x2", "x3");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2*x1 - x2/3 + 1          | 0",
                "x1*x2/x1                 | 0",
                "x1*x2 + x2*x1            | 1",
                "log(x1/x2^3)             | 2",
                "x1/x2/x3                 | 3",
                "x1*(x2/x1 + x3)          | 1",
                "1/(2 + 3*exp(-40*x1))    | 1",
                "min(x1, x2) + abs(x3)    | 1",
                "x1^x2                    | 3"
            })
    void rewritingSavesNodesAndKeepsTheValue(String formula, int nodes) {
        FormulaGraph graph = graph(formula, new Interval(0.5, 2));
        double[] point = {0.7, 1.9, 1.2};
        List<Interval> atoms =
                new ArrayList<>(Arrays.stream(point).mapToObj(Interval::of).toList());
        graph.nodes()
                .forEach(node -> atoms.add(node.over(node.arguments().stream()
                        .map(form -> form.over(atoms::get))
                        .toList())));
        assertThat(graph.nodes()).hasSize(nodes);
        assertThat(graph.outputs().get(0).over(atoms::get).middle())
                .isCloseTo(Program.of(NAMES, List.of(formula)).evaluate(point)[0], within(1e-13));
    }

    @Test
    void constantsThatOnlyLookAlikeDoNotCancel() {
        assertThat(graph("sin(0.1*x1) - sin(0.100000000000000001*x1)", Interval.UNIT)
                        .nodes())
                .hasSize(2);
    }

    @Test
    void anEnclosureThatPlainIntervalsPutAcrossZeroIsTightened() {
        Interval denominator = graph("1/(x1^2 - x1 + 1)", new Interval(-2, 2))
                .argumentRanges(1)
                .get(0);
        assertThat(denominator.low()).isBetween(0.5, 0.75);
        assertThat(denominator.high()).isBetween(7.0, 7.5);
    }

    private static FormulaGraph graph(String formula, Interval range) {
        List<Piece> box = List.of(Piece.of(
                NAMES.stream().map(name -> new Parameter(name, range, false)).toList(), NAMES));
        Target target = new Target.Formulas(List.of("f"), Program.of(NAMES, List.of(formula)));
        return FormulaGraph.of(new TargetFunction(new ManifoldDomain(() -> box), target))
                .orElseThrow();
    }
}
