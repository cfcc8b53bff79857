package dev.epsnet.constructions.compose;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.rewrite.FormulaGraph;
import dev.epsnet.proof.rewrite.FormulaNode;
import dev.epsnet.proof.rewrite.LinearForm;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One block for each nonlinear node of the formula. The size follows the formula's length and not the dimension, and
 * creases cost nothing, since ReLUs compute {@code abs}, {@code min} and {@code max} exactly.
 */
public final class ComposeConstruction implements Construction {
    private static final double TIGHTENING = 0.7;
    private static final double CLAMP_PADDING = 1e-9;

    @Override
    public Optional<String> objection(Task task) {
        return task.manifold().thickness() > 0
                ? Optional.of("on a tube the target is no formula in the inputs; compact and bumps take a tube")
                : FormulaGraph.objection(new TargetFunction(task));
    }

    @Override
    public Draft draft(Task task) {
        FormulaGraph graph = FormulaGraph.of(new TargetFunction(task))
                .orElseThrow(
                        () -> new OutOfReachException("Some part of the formula has no bound that compose can find."));
        Circuit circuit = assemble(task, graph, blocks(task, graph));
        return new Draft() {
            @Override
            public Circuit circuit() {
                return circuit;
            }

            /** Any block may be to blame, so all are made more accurate. */
            @Override
            public Optional<Draft> refined(List<Site> misses) {
                return Optional.of(draft(task.tightened(TIGHTENING)));
            }
        };
    }

    @Override
    public ProofMethod proofMethod() {
        return ProofMethod.NODES;
    }

    @Override
    public OptionalInt automaticTurn() {
        return OptionalInt.of(10);
    }

    /**
     * Makes the blocks from the outputs backward, so that the slopes of all that read a node are known when its turn
     * comes. Each output's tolerance is divided among its nodes in proportion to their squares, which minimises teeth.
     */
    private static List<NodeCircuit> blocks(Task task, FormulaGraph graph) {
        List<FormulaNode> nodes = graph.nodes();
        List<ErrorBudget> budgets = IntStream.range(0, task.outputs())
                .mapToObj(output -> new ErrorBudget(
                        graph,
                        graph.outputs().get(output),
                        task.tolerances()
                                .get(output)
                                .at(graph.outputRange(output).mignitude())))
                .toList();
        Deque<NodeCircuit> blocks = new ArrayDeque<>();
        double weights = 0;
        for (int node = nodes.size() - 1; node >= 0; node--) {
            int index = node;
            double tolerance = budgets.stream()
                    .mapToDouble(budget -> budget.tolerance(index))
                    .min()
                    .orElseThrow();
            NodeCircuit block = NodeCircuit.of(graph, node, tolerance, task);
            budgets.forEach(budget -> budget.passThrough(index, block));
            blocks.addFirst(block);
            weights += block.weights();
            task.requireAffordable(weights);
            task.progress().report("compiling the formula", (double) blocks.size() / nodes.size());
        }
        return List.copyOf(blocks);
    }

    private static Circuit assemble(Task task, FormulaGraph graph, List<NodeCircuit> blocks) {
        CircuitBuilder builder = new CircuitBuilder(task.manifold().inputs().size());
        List<Affine> coordinates = new ManifoldDomain(task.manifold()).coordinateMaps();
        double leakage = 1e-12 * largest(graph);
        Map<Integer, Affine> atoms = new HashMap<>();
        // Clamped inputs keep every later value in its range, however far off the domain a point may be.
        IntFunction<Affine> atom = number -> atoms.computeIfAbsent(number, coordinate -> {
            Interval range = graph.range(LinearForm.of(coordinate));
            return builder.clamp(coordinates.get(coordinate), range.widen(CLAMP_PADDING * range.magnitude() + leakage));
        });
        for (int node = 0; node < blocks.size(); node++) {
            List<Integer> arguments = graph.nodes().get(node).arguments().stream()
                    .map(argument -> builder.wire(value(argument, atom)))
                    .toList();
            NodeCircuit block = blocks.get(node);
            atoms.put(
                    graph.atomOf(node),
                    Affine.of(builder.add(new Op.Block(arguments, block.body(), block.tolerance()))));
        }
        return builder.build(
                graph.outputs().stream().map(output -> value(output, atom)).toList());
    }

    /** The size of the largest coordinate, a little of which reaches the others when an embedding is undone. */
    private static double largest(FormulaGraph graph) {
        return IntStream.range(0, graph.coordinates())
                .mapToDouble(
                        coordinate -> graph.range(LinearForm.of(coordinate)).magnitude())
                .max()
                .orElseThrow();
    }

    private static Affine value(LinearForm form, IntFunction<Affine> atoms) {
        Affine.Sum sum = new Affine.Sum().add(form.constant().middle());
        form.terms().forEach((atom, weight) -> sum.add(weight.middle(), atoms.apply(atom)));
        return sum.toAffine();
    }
}
