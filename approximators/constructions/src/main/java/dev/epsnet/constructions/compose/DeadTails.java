package dev.epsnet.constructions.compose;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GainAnalysis;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import dev.epsnet.proof.graph.NodeError;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where a node grows large only while the outputs no longer depend on it, as the inner exponential of
 * {@code exp(-exp(x))} does. Its argument is clamped short of that <em>dead tail</em>, so that its block, and those
 * that read it, need not follow it there.
 */
final class DeadTails {
    /** A tail may take this part of each tolerance. */
    private static final double SHARE = 0.003;
    /** A cut must divide the node's size by at least this, which saves two teeth on each of its squares. */
    private static final double LEAST_SHRINKING = 16;

    private static final int HALVINGS = 12;
    private static final long OPERATIONS = 30_000;
    private static final int BISECTIONS = 50;

    private final GraphRanges ranges;
    private final FormulaGraph graph;
    private final List<Tolerance> tolerances;
    private final Map<Integer, Integer> exponentials;
    private final Map<Integer, Interval> limits = new HashMap<>();

    private DeadTails(GraphRanges ranges, List<Tolerance> tolerances) {
        this.ranges = ranges;
        this.graph = ranges.graph();
        this.tolerances = tolerances;
        this.exponentials = graph.relativeExponentials(tolerances);
    }

    /** The ranges for which blocks should be made. */
    static GraphRanges cut(GraphRanges ranges, List<Tolerance> tolerances) {
        DeadTails tails = new DeadTails(ranges, tolerances);
        BitSet beforeFlat = tails.beforeFlatFunctions();
        for (int node = 0; node < tails.graph.nodes().size(); node++) {
            FormulaNode formula = tails.graph.nodes().get(node);
            if (beforeFlat.get(tails.graph.atomOf(node))
                    && formula.arguments().size() == 1
                    && !formula.holdsEverywhere()) {
                tails.cut(node);
            }
        }
        return tails.limits.isEmpty() ? ranges : ranges.clampedTo(tails.limits);
    }

    /** The atoms on which some function depends that is flat toward an end of its range. */
    private BitSet beforeFlatFunctions() {
        return graph.cone(IntStream.range(0, graph.nodes().size())
                .filter(node -> ranges.arguments(node).size() == 1 && !exponentials.containsValue(node))
                .filter(node -> Stream.of(0.0, 1.0).anyMatch(end -> isFlatAt(node, end)))
                .mapToObj(node -> graph.nodes().get(node).arguments().get(0))
                .toList());
    }

    private boolean isFlatAt(int node, double end) {
        Interval range = ranges.arguments(node).get(0);
        return Math.abs(value(node, range.at(end)) - value(node, range.at(0.25 + end / 2)))
                <= 1e-9 * ranges.value(node).width();
    }

    private double value(int node, double argument) {
        return graph.nodes().get(node).over(List.of(Interval.of(argument))).middle();
    }

    /** Finds by bisection how many times the node's size can be divided by the least shrinking, in steps of a half. */
    private void cut(int node) {
        double passing = 0;
        double failing = Double.POSITIVE_INFINITY;
        for (double times = 1;
                failing - passing > 0.5 && failing > 1;
                times = Math.min(2 * passing, (passing + failing) / 2)) {
            Optional<Interval> kept = below(node, ranges.value(node).magnitude() / Math.pow(LEAST_SHRINKING, times));
            Map<Integer, Interval> trial = new HashMap<>(limits);
            kept.ifPresent(range -> trial.put(node, range));
            if (kept.isPresent() && isHarmless(ranges.clampedTo(trial))) {
                passing = times;
                limits.putAll(trial);
            } else {
                failing = times;
            }
        }
    }

    /** The range of the node's argument, less the ends at which the node passes that size. */
    private Optional<Interval> below(int node, double size) {
        Interval range = ranges.arguments(node).get(0);
        return DoubleStream.of(range.low(), range.high(), range.middle(), range.clamp(0))
                .filter(inside -> Math.abs(value(node, inside)) < size)
                .mapToObj(inside ->
                        new Interval(edge(node, inside, range.low(), size), edge(node, inside, range.high(), size)))
                .filter(kept -> kept.width() > 0 && !kept.equals(range))
                .findFirst();
    }

    private double edge(int node, double inside, double end, double size) {
        double within = Math.abs(value(node, end)) < size ? end : inside;
        double beyond = end;
        for (int bisection = 0; bisection < BISECTIONS && within != beyond; bisection++) {
            double middle = within / 2 + beyond / 2;
            if (Math.abs(value(node, middle)) < size) {
                within = middle;
            } else {
                beyond = middle;
            }
        }
        return within;
    }

    private boolean isHarmless(GraphRanges clamped) {
        List<NodeError> errors = IntStream.range(0, graph.nodes().size())
                .mapToObj(node -> {
                    List<ErrorBreakdown> exact =
                            Collections.nCopies(ranges.arguments(node).size(), ErrorBreakdown.NONE);
                    return graph.nodes().get(node).holdsEverywhere()
                            ? NodeError.unclamped(ErrorBreakdown.NONE, 0, exact)
                            : NodeError.clamped(ErrorBreakdown.NONE, exact, clamped.arguments(node), 0);
                })
                .toList();
        for (int output = 0; output < tolerances.size(); output++) {
            LinearForm result = graph.outputs().get(output);
            double goal = SHARE * tolerances.get(output).amount();
            GainAnalysis analysis = new GainAnalysis(
                    ranges,
                    result,
                    errors,
                    ErrorBreakdown.NONE,
                    tolerances.get(output),
                    ranges.over(result).mignitude());
            analysis.refine(HALVINGS, OPERATIONS, goal);
            if (!(analysis.worst().size() <= goal)) {
                return false;
            }
        }
        return true;
    }
}
