package dev.epsnet.constructions.compose;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.CompactConstruction;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.UniqueRootCheck;
import dev.epsnet.proof.graph.FoldingCircuits;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.NodeTask;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The circuit for one node of a formula.
 *
 * @param misses arguments at which earlier circuits for the node were not proved
 * @param attempts how many of those there were
 * @param isAtRounding whether its tolerance was raised to make room for its rounding, and so must not be lowered
 */
record NodeCircuit(Circuit body, Tolerance tolerance, List<Site> misses, int attempts, boolean isAtRounding) {
    /** The part of a tolerance that an error which is known exactly may take. The proof wants a little to spare. */
    private static final double EXACT_SHARE = 0.8;

    private static final int MOST_ATTEMPTS = 3;
    private static final double RAISING = 2.5;
    /** A broken line that missed is made again for this part of its tolerance, which leaves rounding all that it may take. */
    private static final double SHORTER_PIECES = 0.7;

    /** A block is made for a range that is wider by this fraction, so that its own clamps are out of reach and cost nothing. */
    static final double PADDING = 4e-9;

    /**
     * The cheapest circuit found.
     *
     * @param options the ways to make it, if it is a smooth function of one argument
     */
    static NodeCircuit of(
            GraphRanges ranges, int index, Tolerance tolerance, List<BlockForecast.BlockOption> options, Task whole) {
        FormulaNode node = ranges.graph().nodes().get(index);
        Circuit body;
        if (node.holdsEverywhere()) {
            body = node.isPiecewiseLinear()
                    ? FoldingCircuits.exact(node)
                    : FoldingCircuits.hypot(folds(tolerance.amount()));
        } else if (node.needsJointPatches()) {
            body = jointPatches(node, ranges.arguments(index), tolerance, List.of(), whole);
        } else if (node.arguments().size() == 2) {
            body = product(ranges.arguments(index), tolerance.amount());
        } else {
            body = new UnaryBlockMaker(ranges, index, tolerance, List.of(), whole).cheapest(options);
        }
        return new NodeCircuit(body, tolerance, List.of(), 0, false);
    }

    /**
     * Another circuit, which heeds the further misses too. A miss with no arguments means that rounding was at fault. A broken
     * line gets one more chance with shorter pieces, and then gives way to patches, which round least. If they too round
     * by too much, the tolerance is raised, and the other blocks must make up for it.
     *
     * @throws OutOfReachException if that has not been enough
     */
    NodeCircuit refined(GraphRanges ranges, int index, List<Site> further, Task whole) {
        List<Site> places = Stream.concat(misses.stream(), further.stream())
                .filter(miss -> miss.parameters().length > 0)
                .toList();
        boolean byRounding = further.stream().anyMatch(miss -> miss.parameters().length == 0);
        boolean isLine = body.ops().stream().noneMatch(op -> op instanceof Op.Square || op instanceof Op.Patches);
        if (byRounding && attempts >= MOST_ATTEMPTS) {
            throw roundingRefusal();
        }
        boolean isRaised = byRounding && (attempts > 0 || body.inputs() > 1);
        Tolerance allowed = tolerance.times(isRaised ? RAISING : 1);
        Circuit again;
        FormulaNode node = ranges.graph().nodes().get(index);
        if (node.needsJointPatches()) {
            again = jointPatches(node, ranges.arguments(index), allowed, places, whole);
        } else if (body.inputs() > 1) {
            again = product(ranges.arguments(index), allowed.amount());
        } else {
            Optional<Circuit> line = isLine && attempts == 0 && !byRounding
                    ? new UnaryBlockMaker(ranges, index, allowed.times(SHORTER_PIECES), places, whole)
                            .brokenLine(whole.maxWeights())
                    : Optional.empty();
            again = line.orElseGet(
                    () -> new UnaryBlockMaker(ranges, index, allowed, places, whole).patches(Optional.empty()));
        }
        NodeCircuit next = new NodeCircuit(again, allowed, places, attempts + 1, isAtRounding || isRaised);
        // A miss that changes nothing is not the fit's fault, and the same proof would only meet it again.
        return again.equals(body) && !isRaised ? next.refined(ranges, index, List.of(new Site(0)), whole) : next;
    }

    static int folds(double tolerance) {
        int folds = 1;
        while (folds < FoldingCircuits.MAX_FOLDS && FoldingCircuits.hypotError(folds) > EXACT_SHARE * tolerance) {
            folds++;
        }
        return folds;
    }

    /** The patches cover the whole box, though the arguments may reach only a part of it together. */
    private static Circuit jointPatches(
            FormulaNode node, List<Interval> box, Tolerance tolerance, List<Site> misses, Task whole) {
        Task task = Stream.of(padded(box), box)
                .map(sides -> NodeTask.of(node, sides, tolerance, whole))
                .filter(trial -> UniqueRootCheck.passes(new TargetFunction(trial)))
                .findFirst()
                .orElseThrow(
                        () -> new OutOfReachException(
                                "It is not shown to have one root for every combination of its arguments' values, which compose needs and compact does not."));
        Construction.Draft draft = CompactConstruction.nested(task);
        return (misses.isEmpty() ? draft : draft.refined(misses).orElseThrow()).circuit();
    }

    private static List<Interval> padded(List<Interval> box) {
        return box.stream()
                .map(range -> range.widen(PADDING * range.magnitude()))
                .toList();
    }

    private static OutOfReachException roundingRefusal() {
        return new OutOfReachException("Rounding could take up too much of so small a tolerance.");
    }

    private static Circuit product(List<Interval> arguments, double tolerance) {
        List<Interval> box = padded(arguments);
        CircuitBuilder builder = new CircuitBuilder(2);
        List<Affine> units = IntStream.range(0, 2)
                .mapToObj(i -> builder.clamp(
                        Affine.of(i)
                                .plus(-box.get(i).middle())
                                .times(1 / box.get(i).radius()),
                        Interval.UNIT))
                .toList();
        Interval left = box.get(0);
        Interval right = box.get(1);
        Circuit draft = builder.build(List.of(new Affine.Sum()
                .add(left.middle() * right.middle())
                .add(left.radius() * right.middle(), units.get(0))
                .add(left.middle() * right.radius(), units.get(1))
                .add(left.radius() * right.radius(), unitProduct(builder, units.get(0), units.get(1)))
                .toAffine()));
        return PolynomialCircuit.sized(draft, 0.9 * EXACT_SHARE * tolerance)
                .orElseThrow(NodeCircuit::roundingRefusal)
                .circuit();
    }

    /** The product of two values in [-1, 1], by squares that are still to be sized. */
    static Affine unitProduct(CircuitBuilder builder, Affine left, Affine right) {
        return builder.square(left.plus(1, right), 1, 1)
                .times(0.25)
                .plus(-0.25, builder.square(left.plus(-1, right), 1, 1));
    }
}
