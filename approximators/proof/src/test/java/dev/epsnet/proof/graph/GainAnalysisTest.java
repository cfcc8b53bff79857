package dev.epsnet.proof.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GainAnalysisTest {
    private static final double ERROR = 1e-7;

    /** Each node really errs by its whole allowance, with random signs, and has its arguments clamped. */
    @ParameterizedTest
    @CsvSource({
        "y*exp(-y*x^2),                    false",
        "exp(x)/(exp(x) + exp(y)),         false",
        "1/(1 + 900*sin(30*x*y)^2),        false",
        "x^3*exp(-y)/(x + y),            true",
        "sqrt(abs(x*y - 2))*(x + y^2),   false"
    })
    void theBoundHoldsTheWorstErrorFoundAndIsNotFarAbove(String formula, boolean isRelative) {
        GraphFixtures.BoxedFormula boxed =
                GraphFixtures.BoxedFormula.of(formula, new Interval(0.1, 4), new Interval(0.1, 3));
        FormulaGraph graph = boxed.graph();
        GraphRanges ranges = GraphRanges.searched(boxed.coordinates(), graph, GraphRanges.SearchEffort.THOROUGH);
        List<List<Interval>> limits = IntStream.range(0, graph.nodes().size())
                .mapToObj(ranges::arguments)
                .toList();
        double found = worstFound(boxed, limits, isRelative);
        double bound = bound(ranges, limits, new Tolerance(0.1, isRelative));
        assertThat(bound)
                .isGreaterThanOrEqualTo(found)
                .isLessThan(formula.startsWith("sqrt") ? 300 * found : 20 * found);
    }

    @Test
    void aClampShortOfADeadTailCostsNothingAndOneShortOfALiveOneDoes() {
        GraphFixtures.BoxedFormula boxed = GraphFixtures.BoxedFormula.of("exp(-exp(x))", new Interval(-3, 30));
        GraphRanges ranges = boxed.plain();
        for (double limit : new double[] {4.5, 2}) {
            List<List<Interval>> limits = List.of(List.of(new Interval(-3, limit)), ranges.arguments(1));
            double bound = bound(ranges, limits, Tolerance.absolute(1));
            assertThat(bound).isGreaterThanOrEqualTo(worstFound(boxed, limits, false));
            assertThat(bound < 3 * ERROR).isEqualTo(limit > 4);
        }
    }

    private static double bound(GraphRanges ranges, List<List<Interval>> limits, Tolerance tolerance) {
        List<NodeError> errors = limits.stream()
                .map(own -> NodeError.clamped(
                        new ErrorBreakdown(ERROR, 0, 0, 0),
                        Collections.nCopies(own.size(), ErrorBreakdown.NONE),
                        own,
                        1e4 * ERROR * (own.get(0).low() == 0 ? 1 : 0)))
                .toList();
        LinearForm result = ranges.graph().outputs().get(0);
        GainAnalysis analysis = new GainAnalysis(
                ranges,
                result,
                errors,
                ErrorBreakdown.NONE,
                tolerance,
                ranges.over(result).mignitude());
        analysis.refine(300, Long.MAX_VALUE, 0);
        return analysis.worst().size();
    }

    private static double worstFound(
            GraphFixtures.BoxedFormula boxed, List<List<Interval>> limits, boolean isRelative) {
        FormulaGraph graph = boxed.graph();
        SplittableRandom random = new SplittableRandom(1);
        double worst = 0;
        for (double[] point : boxed.points(10_000)) {
            List<Interval> atoms =
                    new ArrayList<>(Arrays.stream(point).mapToObj(Interval::of).toList());
            for (FormulaNode node : graph.nodes()) {
                List<Interval> own = limits.get(atoms.size() - point.length);
                List<Interval> arguments = IntStream.range(0, own.size())
                        .mapToObj(i -> node.arguments().get(i).over(atoms::get).clampedTo(own.get(i)))
                        .toList();
                atoms.add(node.over(arguments).plus(random.nextBoolean() ? ERROR : -ERROR));
            }
            double truth = boxed.program().evaluate(point)[0];
            worst = Math.max(
                    worst,
                    Math.abs(graph.outputs().get(0).over(atoms::get).middle() - truth)
                            / (isRelative ? Math.abs(truth) : 1));
        }
        return worst;
    }
}
