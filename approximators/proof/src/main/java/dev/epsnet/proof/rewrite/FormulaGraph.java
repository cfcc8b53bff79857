package dev.epsnet.proof.rewrite;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Parameter;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A target as nonlinear nodes between linear forms, with an enclosure of everything in it. The atoms of the forms are
 * the manifold's coordinates, and then the nodes in order.
 */
public final class FormulaGraph {
    /** The most distinct operations in a target that is followed node by node. */
    public static final int MAX_STEPS = 4_000;

    private final int coordinates;
    private final List<FormulaNode> nodes;
    private final List<LinearForm> outputs;
    private final GraphEnclosures enclosures;

    private FormulaGraph(
            ManifoldDomain domain, List<Interval> coordinateRanges, List<FormulaNode> nodes, List<LinearForm> outputs) {
        this.coordinates = domain.manifold().coordinates().size();
        this.nodes = nodes;
        this.outputs = outputs;
        this.enclosures = new GraphEnclosures(domain, coordinateRanges, nodes, outputs);
    }

    /** Why the target has no graph, as a clause, if that is plain from its text. */
    public static Optional<String> objection(TargetFunction function) {
        if (!(function.target() instanceof Target.Formulas)) {
            return Optional.of("it follows a formula, and this target is code");
        }
        if (function.usesParameters()) {
            return Optional.of("it needs a formula in the network's inputs, and this one uses parameters");
        }
        return function.program().steps().size() > MAX_STEPS
                ? Optional.of("it follows formulas of up to " + Wording.count(MAX_STEPS) + " operations")
                : Optional.empty();
    }

    /** The graph, unless there is an objection or some value in it cannot be bounded. */
    public static Optional<FormulaGraph> of(TargetFunction function) {
        if (objection(function).isPresent()) {
            return Optional.empty();
        }
        List<Interval> ranges = ManifoldExtent.of(function.domain()).coordinates();
        FormulaSimplifier simplifier = new FormulaSimplifier(ranges);
        List<LinearForm> results = function.program()
                .evaluate(
                        simplifier,
                        IntStream.range(0, ranges.size())
                                .mapToObj(LinearForm::of)
                                .toList());
        BitSet used = new BitSet();
        results.forEach(result -> result.terms().keySet().forEach(used::set));
        for (int atom = used.length() - 1; atom >= ranges.size(); atom = used.previousSetBit(atom - 1)) {
            simplifier
                    .nodes()
                    .get(atom - ranges.size())
                    .arguments()
                    .forEach(form -> form.terms().keySet().forEach(used::set));
        }
        used.set(0, ranges.size());
        int[] kept = used.stream().toArray();
        UnaryOperator<LinearForm> renumbered = form -> form.renumbered(atom -> Arrays.binarySearch(kept, atom));
        List<FormulaNode> nodes = Arrays.stream(kept, ranges.size(), kept.length)
                .mapToObj(atom -> simplifier.nodes().get(atom - ranges.size()))
                .map(node -> new FormulaNode(
                        node.operator(),
                        node.arguments().stream().map(renumbered).toList(),
                        node.exponent()))
                .toList();
        return Optional.of(new FormulaGraph(
                        function.domain(),
                        ranges,
                        nodes,
                        results.stream().map(renumbered).toList()))
                .filter(graph -> graph.enclosures.areBounded());
    }

    public int coordinates() {
        return coordinates;
    }

    public List<FormulaNode> nodes() {
        return nodes;
    }

    public List<LinearForm> outputs() {
        return outputs;
    }

    public int atomOf(int node) {
        return coordinates + node;
    }

    /** Holds the form's value on the whole manifold. */
    public Interval range(LinearForm form) {
        return form.over(enclosures::atom);
    }

    public Interval outputRange(int output) {
        return enclosures.output(output);
    }

    /** Holds each argument of the node wherever the target is defined. None is a single point. */
    public List<Interval> argumentRanges(int node) {
        return enclosures.arguments(node);
    }

    /** The task of approximating one node alone, on a box of its arguments, with the limits of the whole task. */
    public Task subtask(int node, List<Interval> box, double tolerance, Task whole) {
        List<String> names = List.of("argument", "other").subList(0, box.size());
        List<Piece> pieces = List.of(Piece.of(
                IntStream.range(0, box.size())
                        .mapToObj(i -> new Parameter(names.get(i), box.get(i), false))
                        .toList(),
                names));
        Manifold arguments = new Manifold() {
            @Override
            public List<Piece> pieces() {
                return pieces;
            }

            @Override
            public List<String> coordinates() {
                return names;
            }
        };
        return new Task(
                arguments,
                new Target.Formulas(List.of("value"), nodes.get(node).program(names)),
                List.of(Tolerance.absolute(tolerance)),
                Optional.empty(),
                whole.maxWeights(),
                whole.seed(),
                whole.realiser(),
                Workers.SERIAL,
                Progress.NONE);
    }
}
