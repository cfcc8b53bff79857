package dev.epsnet.proof.graph;

import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.bounds.UnprovedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Intervals that hold a graph's values on the whole manifold, wherever they are defined. Plain interval arithmetic is too
 * wide where one parameter enters a value twice, as in {@code x^2 - x + 1}; such arguments are searched.
 */
public final class GraphRanges {
    /** Past this size the square of a value leaves floating point. */
    private static final double LARGEST = 1e150;

    /** An end gets this many times the steps while it passes zero, or the edge of a domain, and no value is seen to. */
    private static final int PERSISTENCE = 16;

    private static final int STEPS_FOR_CLAIM = 2 * PERSISTENCE * SearchEffort.THOROUGH.steps;
    private static final int STEPS_FOR_SIGN = 2_000;

    /** Ends move out by this fraction of the range's size, so that they hold where Math differs in the last place. */
    private static final double PADDING = 1e-13;

    /** How hard the ends of ranges are searched for. */
    public enum SearchEffort {
        /** For comparing many graphs. */
        QUICK(40, 300_000, 0.1),
        THOROUGH(400, 6_000_000, 0.01),
        /** For a model of format 1, whose blocks were made for ranges that it does not record, and that may be very tight. */
        EXHAUSTIVE(4_000, 60_000_000, 1e-13);

        /** For each end of one argument. */
        private final int steps;
        /** Operations on intervals, for the whole graph. */
        private final long operations;
        /** An end is tight enough within this fraction of the width, or of five times its size, from a real value. */
        private final double looseness;

        SearchEffort(int steps, long operations, double looseness) {
            this.steps = steps;
            this.operations = operations;
            this.looseness = looseness;
        }
    }

    private final CoordinateBounds coordinateBounds;
    private final FormulaGraph graph;
    private final List<Interval> atoms;
    private final List<List<Interval>> arguments = new ArrayList<>();
    private final Map<Integer, PiecewiseEnclosure> enclosures = new ConcurrentHashMap<>();
    private final Map<LinearForm, Integer> signs = new HashMap<>();

    /** Gives the range of an argument, when those of all earlier nodes are known. */
    private interface ArgumentRule {
        Interval range(GraphRanges earlier, FormulaNode node, LinearForm argument);
    }

    private GraphRanges(CoordinateBounds coordinateBounds, FormulaGraph graph, ArgumentRule rule) {
        this.coordinateBounds = coordinateBounds;
        this.graph = graph;
        this.atoms = new ArrayList<>(coordinateBounds.ranges());
        for (FormulaNode node : graph.nodes()) {
            List<Interval> ranges = node.arguments().stream()
                    .map(argument -> rule.range(this, node, argument))
                    .toList();
            arguments.add(ranges);
            atoms.add(valueWithin(arguments.size() - 1, ranges));
        }
    }

    /** The ranges by plain intervals, which may be unbounded. */
    public static GraphRanges plain(CoordinateBounds coordinates, FormulaGraph graph) {
        return new GraphRanges(
                coordinates,
                graph,
                (earlier, node, argument) -> earlier.over(argument).intersect(node.domain()));
    }

    /** The ranges as tight as that effort makes them. No argument's is a single point. */
    public static GraphRanges searched(CoordinateBounds coordinates, FormulaGraph graph, SearchEffort effort) {
        RepeatedInputs repeats = new RepeatedInputs(graph, coordinates.isFlat());
        long searches = 2
                * graph.nodes().stream()
                        .flatMap(node -> node.arguments().stream())
                        .filter(repeats::occurIn)
                        .count();
        return new GraphRanges(coordinates, graph, (earlier, node, argument) -> {
            Interval range = repeats.occurIn(argument)
                    ? earlier.searched(argument, node.domain(), effort, searches)
                    : earlier.over(argument);
            boolean usesMath = !coordinates.isFlat()
                    || !argument.terms().tailMap(graph.coordinates()).isEmpty();
            range = usesMath && effort != SearchEffort.EXHAUSTIVE ? padded(range) : range;
            return range.widen(Math.max(0, 1e-9 * range.magnitude() + 1e-100 - range.width()))
                    .intersect(node.domain());
        });
    }

    /**
     * The ranges that a model claims, one for each argument of each node, once they are proved.
     *
     * @throws UnprovedException if one is not
     */
    public static GraphRanges claimed(CoordinateBounds coordinates, FormulaGraph graph, List<Interval> claims) {
        if (claims.size()
                != graph.nodes().stream()
                        .mapToInt(node -> node.arguments().size())
                        .sum()) {
            throw new UnprovedException("it does not record a range for each argument in its formula");
        }
        Iterator<Interval> next = claims.iterator();
        return new GraphRanges(coordinates, graph, (earlier, node, argument) -> {
            Interval claim = next.next();
            Interval domain = node.domain();
            Interval wherever = new Interval(
                    claim.low() == domain.low() ? Double.NEGATIVE_INFINITY : claim.low(),
                    claim.high() == domain.high() ? Double.POSITIVE_INFINITY : claim.high());
            if (!claim.isBounded()
                    || claim.isPoint()
                    || !domain.contains(claim)
                    || !earlier.holds(argument, wherever)) {
                throw new UnprovedException(
                        "an argument in its formula may leave the range " + claim + " that it records");
            }
            return claim;
        });
    }

    /**
     * The ranges that a network's values keep to, if the arguments of some nodes are clamped short of their true ranges.
     * They guide the making of blocks, and bound nothing.
     */
    public GraphRanges clampedTo(Map<Integer, Interval> limits) {
        Iterator<Interval> claims = claims().iterator();
        return new GraphRanges(coordinateBounds, graph, (earlier, node, argument) -> {
            Interval claim = claims.next();
            Interval reached = earlier.over(argument);
            // The computed values stray a little beyond the clamped ones.
            return limits.getOrDefault(
                    earlier.arguments.size(),
                    reached.equals(over(argument)) ? claim : claim.intersect(reached.widen(reached.magnitude() / 8)));
        });
    }

    /** No end moves across zero, where many functions have a pole or an edge. */
    private static Interval padded(Interval range) {
        DoubleUnaryOperator padding = end -> Math.min(PADDING * range.magnitude(), Math.abs(end) / 1024);
        return range.isBounded()
                ? new Interval(
                        range.low() - padding.applyAsDouble(range.low()),
                        range.high() + padding.applyAsDouble(range.high()))
                : range;
    }

    public FormulaGraph graph() {
        return graph;
    }

    public CoordinateBounds coordinateBounds() {
        return coordinateBounds;
    }

    /** Holds each argument of the node. */
    public List<Interval> arguments(int node) {
        return arguments.get(node);
    }

    /** Those of all nodes, in the form that {@link #claimed} takes. */
    public List<Interval> claims() {
        return arguments.stream().flatMap(List::stream).toList();
    }

    /** Holds the node's value. */
    public Interval value(int node) {
        return atoms.get(graph.atomOf(node));
    }

    /** The nodes that have no usable bound, though their arguments do. The first of them is where the trouble starts. */
    public List<Integer> unboundedNodes() {
        return IntStream.range(0, arguments.size())
                .filter(node -> !Stream.concat(Stream.of(value(node)), arguments(node).stream())
                                .allMatch(range -> range.magnitude() < LARGEST)
                        || arguments(node).stream().anyMatch(Interval::isPoint))
                .boxed()
                .toList();
    }

    /** Holds the form's value, by the ranges of its atoms. */
    public Interval over(LinearForm form) {
        Interval plain = form.over(atoms::get);
        if (coordinateBounds.isFlat()
                || form.terms().headMap(graph.coordinates()).size() < 2) {
            return plain;
        }
        Interval ofNodes = form.part(atom -> atom >= graph.coordinates()).over(atoms::get);
        return plain.intersect(coordinateBounds
                .over(form.part(atom -> atom < graph.coordinates()))
                .plus(ofNodes)
                .plus(form.constant()));
    }

    /** Holds the form's value, by a search that is one of that many to share the effort. */
    public Interval searched(LinearForm form, SearchEffort effort, long searches) {
        return searched(form, Interval.ALL, effort, searches);
    }

    private Interval searched(LinearForm form, Interval domain, SearchEffort effort, long searches) {
        long operations = effort.operations / searches;
        return operations < 4L * graph.coordinates()
                ? over(form)
                : new Interval(
                        -highest(form.negate(), -domain.low(), effort, operations),
                        highest(form, domain.high(), effort, operations));
    }

    /** Functions are steep near zero and near the edges of their domains, so an end should keep half its distance from those. */
    private double highest(LinearForm form, double edge, SearchEffort effort, long operations) {
        double width = over(form).width();
        double relaxed = KinkRelaxation.highest(this, form);
        ToDoubleFunction<MaximumSearch> bound = found -> Math.min(relaxed, found.bound());
        MaximumSearch search = new MaximumSearch(this, form);
        long steps = Math.min(effort.steps, operations / search.cost());
        search.run(
                steps,
                found -> found.reached() > Double.NEGATIVE_INFINITY
                        && bound.applyAsDouble(found) - found.reached()
                                <= effort.looseness * Math.min(width, 5 * Math.abs(found.reached())));
        search.run(
                PERSISTENCE * steps,
                found -> found.reached() >= edge
                        || bound.applyAsDouble(found) <= (found.reached() + (found.reached() < 0 ? 0 : edge)) / 2);
        return bound.applyAsDouble(search);
    }

    /** Whether the form is shown to stay within the limits. */
    public boolean holds(LinearForm form, Interval limits) {
        return isAtMost(form, limits.high(), STEPS_FOR_CLAIM)
                && isAtMost(form.negate(), -limits.low(), STEPS_FOR_CLAIM);
    }

    /** 1 or -1 if the form is shown to have that sign and never to be zero, and otherwise 0. */
    public int sign(LinearForm form) {
        return signs.computeIfAbsent(form, key -> {
            if (over(form).high() > 0 && isAtMost(form.negate(), -Double.MIN_VALUE, STEPS_FOR_SIGN)) {
                return 1;
            }
            return over(form).low() < 0 && isAtMost(form, -Double.MIN_VALUE, STEPS_FOR_SIGN) ? -1 : 0;
        });
    }

    private boolean isAtMost(LinearForm form, double limit, int steps) {
        if (KinkRelaxation.highest(this, form) <= limit) {
            return true;
        }
        MaximumSearch search = new MaximumSearch(this, form);
        search.run(steps, found -> found.bound() <= limit || found.reached() > limit);
        return search.bound() <= limit;
    }

    /** The function of a node of one argument, on pieces of that argument's range. */
    public PiecewiseEnclosure enclosure(int node) {
        return enclosures.computeIfAbsent(
                node,
                key -> new PiecewiseEnclosure(
                        graph.nodes().get(node), arguments(node).get(0)));
    }

    /** Holds the node's value for arguments in parts of their ranges. */
    Interval valueWithin(int node, List<Interval> parts) {
        return isTabulated(node)
                ? enclosure(node).values(parts.get(0))
                : graph.nodes().get(node).over(parts);
    }

    /** Whether the node is enclosed piece by piece, which plain intervals would do too loosely. */
    boolean isTabulated(int node) {
        FormulaNode formula = graph.nodes().get(node);
        return (formula instanceof FormulaNode.Fused || formula instanceof FormulaNode.Called)
                && formula.arguments().size() == 1
                && arguments(node).get(0).isBounded();
    }

    /** Holds the node's value on a part of the manifold where those ranges hold its arguments. */
    Interval valueOfNode(int node, List<Interval> given) {
        return valueWithin(node, narrowed(node, given));
    }

    /** The same for its slopes, which are unbounded if the node may be undefined on some of that part. */
    List<Interval> slopesOfNode(int node, List<Interval> given) {
        if (!graph.nodes().get(node).domain().contains(given.get(0))) {
            return Collections.nCopies(given.size(), Interval.ALL);
        }
        List<Interval> parts = narrowed(node, given);
        return isTabulated(node)
                ? List.of(enclosure(node).slope(parts.get(0), Double.POSITIVE_INFINITY))
                : graph.nodes().get(node).slopes(parts);
    }

    private List<Interval> narrowed(int node, List<Interval> given) {
        List<Interval> known = arguments(node);
        Interval[] parts = new Interval[given.size()];
        Arrays.setAll(parts, i -> given.get(i).intersect(known.get(i)));
        return Arrays.asList(parts);
    }
}
