package dev.epsnet.constructions.compose;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import dev.epsnet.proof.rewrite.Derivation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A block for each node of a rewritten formula, and the circuit that joins them. */
final class ComposedDraft implements Construction.Draft {
    /** Each refinement that blames no block asks this much less error of all. */
    private static final double TIGHTENING = 0.6;

    private static final double CLAMP_PADDING = 1e-9;
    /** This much of the largest coordinate may reach the others when an embedding is undone. */
    private static final double LEAKAGE = 1e-12;

    private final Task task;
    private final RewritePlanner.PlannedRewrites plan;
    private final ErrorBudget budget;
    private final BlockForecast forecast;
    private final List<NodeCircuit> blocks;

    ComposedDraft(Task task) {
        this.task = task;
        this.forecast = new BlockForecast(task.realiser().prices());
        DerivationSearch.BudgetedRewrites cheapest = DerivationSearch.cheapest(task, forecast);
        this.plan = cheapest.plan();
        this.budget = cheapest.budget();
        budget.requireFeasible(this::name);
        this.blocks = blocks(node -> block(node, budget.tolerance(node)));
    }

    private ComposedDraft(ComposedDraft earlier, List<NodeCircuit> blocks) {
        this.task = earlier.task;
        this.forecast = earlier.forecast;
        this.plan = earlier.plan;
        this.budget = earlier.budget;
        this.blocks = blocks;
    }

    private NodeCircuit block(int node, Tolerance tolerance) {
        GraphRanges ranges = budget.working();
        return NodeCircuit.of(ranges, node, tolerance, forecast.options(ranges, node, tolerance), task);
    }

    private List<NodeCircuit> blocks(IntFunction<NodeCircuit> maker) {
        List<Integer> nodes = IntStream.range(
                        0, budget.working().graph().nodes().size())
                .boxed()
                .toList();
        AtomicInteger done = new AtomicInteger();
        List<NodeCircuit> made = task.workers().map(nodes, node -> {
            NodeCircuit block = naming(node, () -> maker.apply(node));
            task.progress().report("compiling the formula", (double) done.incrementAndGet() / nodes.size());
            return block;
        });
        task.requireAffordable(made.stream()
                .mapToDouble(block -> task.realiser().prices().circuit(block.body()))
                .sum());
        return made;
    }

    private String name(int node) {
        return budget.working().graph().source(node, new TargetFunction(task).program());
    }

    private NodeCircuit naming(int node, Supplier<NodeCircuit> maker) {
        try {
            return maker.get();
        } catch (OutOfReachException refusal) {
            throw new OutOfReachException(
                    "The part " + name(node) + " cannot be made. " + refusal.getMessage(), refusal);
        } catch (BadInputException undefined) {
            throw new OutOfReachException(
                    name(node) + " has no value in floating point on some of "
                            + budget.working().arguments(node).get(0) + ", which is all that is known of its argument.",
                    undefined);
        }
    }

    /** The proof names a block that it misses by a piece below zero. Any other miss may be the fault of any block. */
    @Override
    public Optional<Construction.Draft> refined(List<Site> misses) {
        Map<Integer, List<Site>> byNode = misses.stream()
                .filter(miss -> miss.piece() < 0)
                .collect(Collectors.groupingBy(
                        miss -> -1 - miss.piece(),
                        Collectors.mapping(miss -> new Site(0, miss.parameters()), Collectors.toList())));
        return Optional.of(new ComposedDraft(this, blocks(node -> {
            NodeCircuit block = blocks.get(node);
            if (byNode.isEmpty()) {
                return block.isAtRounding()
                        ? block
                        : block(node, block.tolerance().times(TIGHTENING));
            }
            return byNode.containsKey(node)
                    ? block.refined(budget.working(), node, requireNonNull(byNode.get(node)), task)
                    : block;
        })));
    }

    @Override
    public Spec derivation() {
        return new Derivation(plan.rounds(), plan.cuts(), budget.proved().claims()).spec();
    }

    @Override
    public Circuit circuit() {
        GraphRanges ranges = budget.working();
        FormulaGraph graph = ranges.graph();
        CircuitBuilder builder = new CircuitBuilder(task.manifold().inputs().size());
        List<Affine> coordinates = ranges.coordinateBounds().domain().coordinateMaps();
        List<Interval> extent = ranges.coordinateBounds().ranges();
        double leakage =
                LEAKAGE * extent.stream().mapToDouble(Interval::magnitude).max().orElseThrow();
        Map<Integer, Affine> atoms = new HashMap<>();
        // Clamped inputs keep every later value in its range, however far off the domain a point may be.
        IntFunction<Affine> atom = number -> atoms.computeIfAbsent(number, coordinate -> {
            Interval range = extent.get(coordinate);
            return builder.clamp(
                    coordinates.get(coordinate),
                    range.widen(CLAMP_PADDING * range.magnitude()
                            + (task.manifold().embedding().isPresent() ? leakage : 0)));
        });

        for (int node = 0; node < blocks.size(); node++) {
            FormulaNode formula = graph.nodes().get(node);
            NodeCircuit block = blocks.get(node);

            List<Integer> arguments = new ArrayList<>();
            for (Interval range : ranges.arguments(node)) {
                Affine argument = value(formula.arguments().get(arguments.size()), atom);
                arguments.add(builder.wire(budget.isClamped(node) ? builder.clamp(argument, range) : argument));
            }
            double tolerance =
                    formula.isPiecewiseLinear() ? 0 : block.tolerance().amount();
            atoms.put(graph.atomOf(node), Affine.of(builder.add(new Op.Block(arguments, block.body(), tolerance))));
        }
        return builder.build(
                graph.outputs().stream().map(output -> value(output, atom)).toList());
    }

    private static Affine value(LinearForm form, IntFunction<Affine> atoms) {
        Affine.Sum sum = new Affine.Sum().add(form.constant().middle());
        form.terms().forEach((atom, weight) -> sum.add(weight.middle(), atoms.apply(atom)));
        return sum.toAffine();
    }
}
