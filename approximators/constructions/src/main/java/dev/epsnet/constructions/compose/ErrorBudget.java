package dev.epsnet.constructions.compose;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Task;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GainAnalysis;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.NodeError;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Divides each output's tolerance among the nodes. A node's part is in proportion to what accuracy costs there, which
 * makes the whole smallest, and its own tolerance is that part over its gain. The gains are those that the proof will
 * find. They depend a little on the errors themselves, so the two are worked out in turns.
 */
final class ErrorBudget {
    private static final int QUICK_HALVINGS = 16;
    private static final long QUICK_OPERATIONS = 40_000;
    private static final int THOROUGH_HALVINGS = 400;
    private static final long THOROUGH_OPERATIONS = 1_500_000;
    /** Where rounding is a risk, gains are sought this many times as hard. The proof tries harder still. */
    private static final int PERSISTENCE = 6;

    /** Tolerances start at the first fraction of their nodes' sizes, and never pass the second. */
    private static final double FIRST_GUESS = 1e-6;

    private static final double LOOSEST = 0.1;
    /** A block's rounding is up to a tenth of this fraction of its values, and may take under a third of its tolerance. */
    static final double RISKY = 5e-12;
    /** No block can be more accurate than this fraction of its largest value. */
    private static final double FLOOR = 1e-14;

    private static final double MOST_FAVOUR = 30;
    /** The price of each factor of e by which rounding is a risk. A sound network nearly always costs less. */
    static final double PRICE_OF_RISK = 10_000;
    /** The part of a tolerance that the rounding of arguments may take. */
    static final double FOR_ARGUMENTS = 0.1;

    private static final int ROUNDINGS_PER_ARGUMENT = 16;

    private final GraphRanges ranges;
    /** Those for which blocks are made, which leave out dead tails. */
    private final GraphRanges working;

    private final FormulaGraph graph;
    private final Task task;
    private final BlockForecast forecast;
    private final Map<Integer, Integer> exponentials;
    private final BitSet exact;
    private final Map<Integer, Double> leastOutputs = new HashMap<>();
    private final double[] tolerances;
    private final BlockForecast.BlockPrice[] prices;
    /** How many times its usual part each node gets, to keep its tolerance above its rounding. */
    private final double[] favours;

    /** How many times too large the rounding of arguments is, and where most of it comes from. */
    private double roundingExcess;

    private int roundingCulprit;
    private double priceAtPoints;

    private ErrorBudget(GraphRanges ranges, Task task, BlockForecast forecast) {
        this.ranges = ranges;
        this.working = DeadTails.cut(ranges, task.tolerances());
        this.graph = ranges.graph();
        this.task = task;
        this.forecast = forecast;
        this.exponentials = graph.relativeExponentials(task.tolerances());
        this.exact = graph.withExactArguments();
        this.tolerances = new double[graph.nodes().size()];
        this.prices = new BlockForecast.BlockPrice[tolerances.length];
        Arrays.setAll(tolerances, node -> graph.nodes().get(node).isPiecewiseLinear() ? 0 : FIRST_GUESS * size(node));
        this.favours = new double[tolerances.length];
        Arrays.fill(favours, 1);
        Arrays.setAll(prices, node -> forecast.usual(graph.nodes().get(node)));
    }

    /** A rough budget, for comparing graphs. */
    static ErrorBudget quick(GraphRanges ranges, Task task, BlockForecast forecast) {
        ErrorBudget budget = new ErrorBudget(ranges, task, forecast);
        budget.divideAtPoints(QUICK_OPERATIONS);
        budget.divideOnCells(Double.POSITIVE_INFINITY, QUICK_HALVINGS, QUICK_OPERATIONS);
        return budget;
    }

    static ErrorBudget thorough(GraphRanges ranges, Task task, BlockForecast forecast) {
        ErrorBudget budget = new ErrorBudget(ranges, task, forecast);
        budget.divideAtPoints(THOROUGH_OPERATIONS);
        budget.divideOnCells(Double.POSITIVE_INFINITY, THOROUGH_HALVINGS, THOROUGH_OPERATIONS);
        int persistence = budget.risk() > 0 && budget.price() > budget.priceAtPoints + PRICE_OF_RISK ? PERSISTENCE : 1;
        // Gains hold for the errors with which they were found, so at the last turn no error may grow by much.
        for (double mostGrowth : new double[] {Double.POSITIVE_INFINITY, 2}) {
            budget.divideOnCells(mostGrowth, persistence * THOROUGH_HALVINGS, persistence * THOROUGH_OPERATIONS);
        }
        return budget;
    }

    /** The error that the node may have. For a length its amount is a fraction of the value. */
    Tolerance tolerance(int node) {
        return new Tolerance(Math.max(Double.MIN_NORMAL, tolerances[node]), isRelative(node));
    }

    private boolean isRelative(int node) {
        return exponentials.containsValue(node);
    }

    /** About the network's weights, and more where rounding may spoil it. */
    double price() {
        double weights = 0;
        for (int node = 0; node < tolerances.length; node++) {
            weights += prices[node].weights()
                    + graph.nodes().get(node).arguments().stream()
                            .mapToInt(form -> form.terms().size())
                            .sum();
        }
        return weights + PRICE_OF_RISK * risk();
    }

    /** What the price would be if the gains were no larger than at a few points. */
    double priceAtPoints() {
        return priceAtPoints;
    }

    private double risk() {
        double risk = Math.log(Math.max(1, roundingExcess));
        for (int node = 0; node < tolerances.length; node++) {
            risk += graph.nodes().get(node).isPiecewiseLinear()
                    ? 0
                    : Math.log(Math.max(1, RISKY * size(node) / tolerances[node]));
        }
        return Math.min(risk, 1e6);
    }

    /**
     * Refuses a budget that floating point cannot meet.
     *
     * @param names gives the sub-expression of a node
     */
    void requireFeasible(IntFunction<String> names) {
        OptionalInt hardest = IntStream.range(0, tolerances.length)
                .filter(node ->
                        !graph.nodes().get(node).isPiecewiseLinear() && !(tolerances[node] > FLOOR * size(node)))
                .reduce((first, second) ->
                        tolerances[second] / size(second) < tolerances[first] / size(first) ? second : first);
        if (hardest.isPresent()) {
            int node = hardest.getAsInt();
            throw new OutOfReachException(names.apply(node) + " would have to be accurate to "
                    + Wording.number(tolerances[node] / size(node), 1)
                    + " of its size, which is more than floating point allows.");
        }
        if (roundingExcess * FOR_ARGUMENTS > 1 && roundingCulprit >= 0) {
            throw new OutOfReachException("Rounding in the argument of " + names.apply(roundingCulprit)
                    + " could take up too much of so small a tolerance.");
        }
    }

    private double size(int node) {
        return graph.nodes().get(node) instanceof FormulaNode.Hypot || isRelative(node)
                ? 1
                : working.value(node).magnitude() + Double.MIN_NORMAL / FLOOR;
    }

    private void divideAtPoints(long operations) {
        divide(Double.POSITIVE_INFINITY, analysis -> analysis.climb(operations / task.outputs()));
        priceAtPoints = price();
    }

    private void divideOnCells(double mostGrowth, int halvings, long operations) {
        divide(mostGrowth, analysis -> {
            analysis.refine(halvings, operations / task.outputs(), 0);
            return analysis.cells();
        });
    }

    private void divide(double mostGrowth, Function<GainAnalysis, List<GainAnalysis.CellError>> cellsOf) {
        List<NodeError> errors = IntStream.range(0, tolerances.length)
                .mapToObj(this::expectedError)
                .toList();
        double[] allowed = new double[tolerances.length];
        Arrays.setAll(allowed, node -> Math.min(LOOSEST * size(node), mostGrowth * tolerances[node]));
        roundingExcess = 0;
        for (int output = 0; output < task.outputs(); output++) {
            Interruption.check();
            Integer exponential = exponentials.get(output);
            GainAnalysis analysis = exponential == null
                    ? new GainAnalysis(
                            ranges,
                            graph.outputs().get(output),
                            errors,
                            ErrorBreakdown.NONE,
                            task.tolerances().get(output),
                            least(output))
                    : new GainAnalysis(
                            ranges,
                            graph.nodes().get(exponential).arguments().get(0),
                            errors,
                            ErrorBreakdown.NONE,
                            Tolerance.absolute(1),
                            0);
            double whole = task.tolerances().get(output).amount();
            double rates = Arrays.stream(analysis.nodes())
                    .mapToDouble(node -> prices[node].rate())
                    .sum();
            if (exponential != null) {
                allowed[exponential] =
                        Math.min(LOOSEST, whole * prices[exponential].rate() / (rates + prices[exponential].rate()));
                whole = (whole - allowed[exponential]) / (1 + whole) / (1 + whole);
            }
            limit(allowed, analysis.nodes(), cellsOf.apply(analysis), whole);
        }
        for (int node = 0; node < tolerances.length; node++) {
            tolerances[node] = graph.nodes().get(node).isPiecewiseLinear()
                    ? 0
                    : Math.max(allowed[node], Math.max(Double.MIN_NORMAL, 1e-60 * size(node)));
            favours[node] = Math.min(MOST_FAVOUR, favours[node] * Math.max(1, RISKY * size(node) / tolerances[node]));
            prices[node] = forecast.of(
                    working, node, new Tolerance(Math.max(tolerances[node], RISKY * size(node)), isRelative(node)));
        }
    }

    /** Lowers what the nodes are allowed until their errors, on each of the cells, add up to no more than the whole. */
    private void limit(double[] allowed, int[] nodes, List<GainAnalysis.CellError> cells, double whole) {
        double[] largest = new double[nodes.length];
        double[] parts = new double[nodes.length];
        for (int place = 0; place < nodes.length; place++) {
            int column = place;
            largest[place] = cells.stream()
                    .mapToDouble(cell -> cell.shares()[column] / cell.unit())
                    .max()
                    .orElseThrow();
            parts[place] = largest[place] > 0 && Double.isFinite(largest[place])
                    ? favours[nodes[place]] * prices[nodes[place]].rate()
                    : 0;
        }
        // The largest shares of different nodes lie in different cells, which leaves each some more.
        double fullest = 0;
        for (GainAnalysis.CellError cell : cells) {
            double sum = 0;
            for (int place = 0; place < nodes.length; place++) {
                sum += parts[place] > 0 ? parts[place] * (cell.shares()[place] / cell.unit() / largest[place]) : 0;
            }
            fullest = Math.max(fullest, sum);
            double excess = cell.error().rounding() / cell.unit() / (FOR_ARGUMENTS * whole);
            roundingCulprit = excess > roundingExcess ? cell.culprit() : roundingCulprit;
            roundingExcess = excess > roundingExcess ? excess : roundingExcess;
        }
        for (int place = 0; place < nodes.length; place++) {
            if (largest[place] != 0) {
                double scaled = parts[place] > 0
                        ? tolerances[nodes[place]] / largest[place] * (whole * parts[place] / fullest)
                        : 0;
                allowed[nodes[place]] = Math.min(allowed[nodes[place]], scaled);
            }
        }
    }

    private double least(int output) {
        return leastOutputs.computeIfAbsent(
                output,
                key -> task.tolerances().get(output).relative()
                        ? ranges.searched(
                                        graph.outputs().get(output),
                                        GraphRanges.SearchEffort.QUICK,
                                        2L * task.outputs())
                                .mignitude()
                        : 0);
    }

    /** The ranges that are proved. */
    GraphRanges proved() {
        return ranges;
    }

    /** The ranges of arguments for which the blocks are to be made. */
    GraphRanges working() {
        return working;
    }

    /** Whether the node's arguments must be clamped to those ranges. Exact ones that keep to them need not be. */
    boolean isClamped(int node) {
        return !graph.nodes().get(node).holdsEverywhere()
                && (!exact.get(node)
                        || isRelative(node)
                        || !working.arguments(node).equals(ranges.arguments(node)));
    }

    private NodeError expectedError(int node) {
        FormulaNode formula = graph.nodes().get(node);
        ErrorBreakdown own = new ErrorBreakdown(tolerances[node], 0, 0, 0);
        if (exact.get(node) && !(formula instanceof FormulaNode.Hypot) && !isClamped(node)) {
            return NodeError.covering(own);
        }
        List<ErrorBreakdown> arguments = formula.arguments().stream()
                .map(form -> form.summands().stream()
                        .mapToDouble(term -> working.over(term).magnitude())
                        .sum())
                .map(size -> ErrorBreakdown.ofRounding(Rounding.error(ROUNDINGS_PER_ARGUMENT, size)))
                .toList();
        return formula.holdsEverywhere()
                ? NodeError.unclamped(ErrorBreakdown.NONE, tolerances[node], arguments)
                : NodeError.clamped(own, arguments, working.arguments(node), tolerances[node]);
    }
}
