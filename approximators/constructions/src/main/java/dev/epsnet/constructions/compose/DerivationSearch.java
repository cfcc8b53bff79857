package dev.epsnet.constructions.compose;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.graph.CoordinateBounds;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.rewrite.FormulaSimplifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses a tactic for each sub-expression, by switching one at a time while the forecast size falls: first everywhere
 * at once, and then place by place. Nothing here is trusted, and the proof does not repeat it.
 */
final class DerivationSearch {
    private static final int MOST_TRIALS = 80;
    private static final int LEAST_TRIALS = 3;
    /** Nodes, terms and the operations of called functions, over all trials. */
    private static final long WORK = 40_000;
    /** Forecasts are rough, so a switch must save this part of the size. */
    private static final double LEAST_SAVING = 0.01;

    private static final int OTHER_FINALISTS = 3;
    /** A thorough budget is worth its time only for one that might cost under this part of the best. */
    private static final double CLEAR_HOPE = 0.85;
    /** The price of a node with no bound, which is above that of any network. */
    private static final double UNBOUNDED = 1e12;

    /** Either of a pair alone may show no gain: sums come apart only under logarithms, and nothing fuses across a fold. */
    private static final List<Set<Tactic>> PAIRS = List.of(
            EnumSet.of(Tactic.LOGARITHMS, Tactic.LOGARITHMS_OF_SUMS),
            EnumSet.of(Tactic.FUSED_KINK, Tactic.FOLDED_PERIOD));

    private final Task task;
    private final CoordinateBounds coordinates;
    private final RewritePlanner planner;
    private final BlockForecast forecast;
    private final Set<List<?>> triedPlans = new HashSet<>();
    private final Set<List<?>> triedGraphs = new HashSet<>();
    private final List<BudgetedRewrites> tried = new ArrayList<>();
    private final long mostTrials;
    private TacticChoices choices = TacticChoices.FIRST;
    private RewritePlanner.PlannedRewrites best;
    private double leastPrice = Double.POSITIVE_INFINITY;

    private DerivationSearch(Task task, CoordinateBounds coordinates, BlockForecast forecast) {
        FormulaGraph first = FormulaSimplifier.graph(new TargetFunction(task).program(), coordinates);
        long size = Stream.concat(
                        first.outputs().stream(), first.nodes().stream().flatMap(node -> node.arguments().stream()))
                .mapToLong(form -> 1 + form.terms().size())
                .sum();
        size += first.nodes().stream()
                .filter(FormulaNode.Called.class::isInstance)
                .mapToLong(node -> node.program().cost())
                .sum();
        this.task = task;
        this.coordinates = coordinates.tightenedFor(first);
        this.forecast = forecast;
        this.planner = new RewritePlanner(first, this.coordinates, task.tolerances());
        this.mostTrials = Math.max(LEAST_TRIALS, Math.min(MOST_TRIALS, WORK / size));
        this.best = planner.plan(choices);
    }

    /** A rewriting, and the tolerance of each of its nodes. */
    record BudgetedRewrites(RewritePlanner.PlannedRewrites plan, ErrorBudget budget) {}

    /**
     * The cheapest rewriting found.
     *
     * @throws OutOfReachException if each has a node with no bound
     */
    static BudgetedRewrites cheapest(Task task, BlockForecast forecast) {
        DerivationSearch search =
                new DerivationSearch(task, new CoordinateBounds(new ManifoldDomain(task.manifold())), forecast);
        search.attempt(TacticChoices.FIRST);
        double before;
        do {
            before = search.leastPrice;
            search.switchEach();
        } while (search.leastPrice < before);
        return search.bestFinalist();
    }

    /** A quick budget may overrate the gains, so those that would win if it did are budgeted thoroughly too. */
    private BudgetedRewrites bestFinalist() {
        List<BudgetedRewrites> budgeted = new ArrayList<>();
        List<BudgetedRewrites> hopeful = tried.stream()
                .filter(trial -> !trial.plan().equals(best))
                .sorted(Comparator.comparingDouble(trial -> trial.budget().priceAtPoints()))
                .limit(OTHER_FINALISTS)
                .toList();
        GraphRanges ranges = GraphRanges.searched(coordinates, best.graph(), GraphRanges.SearchEffort.THOROUGH);
        addIfBounded(best, ranges, budgeted);
        for (BudgetedRewrites trial : hopeful) {
            if (budgeted.stream()
                    .allMatch(finalist -> trial.budget().priceAtPoints()
                            < CLEAR_HOPE * finalist.budget().price())) {
                addIfBounded(
                        trial.plan(),
                        GraphRanges.searched(coordinates, trial.plan().graph(), GraphRanges.SearchEffort.THOROUGH),
                        budgeted);
            }
        }
        return budgeted.stream()
                .min(Comparator.comparingDouble(finalist -> finalist.budget().price()))
                .orElseThrow(() -> {
                    int node = ranges.unboundedNodes().get(0);
                    return new OutOfReachException(ranges.graph().source(node, new TargetFunction(task).program())
                            + " has no bound that can be shown: its argument is known only to lie in "
                            + ranges.arguments(node).stream()
                                    .map(Interval::toString)
                                    .collect(joining(" and ")) + ".");
                });
    }

    private void addIfBounded(
            RewritePlanner.PlannedRewrites plan, GraphRanges ranges, List<BudgetedRewrites> budgeted) {
        if (ranges.unboundedNodes().isEmpty()) {
            budgeted.add(new BudgetedRewrites(plan, ErrorBudget.thorough(ranges, task, forecast)));
        }
    }

    private void switchEach() {
        PAIRS.forEach(pair -> attempt(choices.switching(pair)));
        for (Tactic tactic : Tactic.values()) {
            attempt(choices.switching(EnumSet.of(tactic)));
        }
        best.offered().stream()
                .sorted(Comparator.comparing(TacticChoices.TacticAt::tactic))
                .toList()
                .forEach(place -> attempt(choices.switchingAt(place)));
    }

    private void attempt(TacticChoices trial) {
        Interruption.check();
        if (triedGraphs.size() >= mostTrials || triedPlans.size() >= 4 * mostTrials) {
            return;
        }
        RewritePlanner.PlannedRewrites plan = planner.plan(trial);
        if (!triedPlans.add(List.of(plan.rounds(), plan.cuts()))) {
            return;
        }
        FormulaGraph graph = plan.graph();
        // Most cuts join or part nothing, and so leave a graph of the same shape.
        if (!triedGraphs.add(List.of(
                plan.rounds(),
                graph.origins(),
                graph.nodes().stream()
                        .map(node -> node.program().steps().size())
                        .toList()))) {
            return;
        }
        task.progress().report("rewriting the formula", (double) triedGraphs.size() / mostTrials);
        double price = price(plan, graph);
        if (price < (1 - LEAST_SAVING) * leastPrice) {
            leastPrice = price;
            choices = trial;
            best = plan;
        }
    }

    private double price(RewritePlanner.PlannedRewrites plan, FormulaGraph graph) {
        GraphRanges ranges = GraphRanges.searched(coordinates, graph, GraphRanges.SearchEffort.QUICK);
        int unbounded = ranges.unboundedNodes().size();
        if (unbounded > 0) {
            return UNBOUNDED * unbounded;
        }
        ErrorBudget budget = ErrorBudget.quick(ranges, task, forecast);
        tried.add(new BudgetedRewrites(plan, budget));
        return budget.price();
    }
}
