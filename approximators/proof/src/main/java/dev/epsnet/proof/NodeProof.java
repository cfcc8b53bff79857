package dev.epsnet.proof;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.graph.CoordinateBounds;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GainAnalysis;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import dev.epsnet.proof.graph.NodeError;
import dev.epsnet.proof.graph.NodeTask;
import dev.epsnet.proof.rewrite.Derivation;
import dev.epsnet.proof.rewrite.FormulaSimplifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Follows a circuit along its target's formula, as the recorded {@link Derivation} rewrites it. The n-th block must
 * compute the n-th node, which is proved by itself. The blocks' errors are then carried to the outputs.
 *
 * <p>A block whose arguments are exact but for rounding passes that on by its own slopes. Any other has its arguments
 * clamped to their proved ranges, and errors pass through the node's true function. With no derivation, as in a model
 * of format 1, every block is of the first kind.
 */
final class NodeProof {
    /** Halving goes on for this long in any case, which tightens the slope and so the distance. */
    private static final int LEAST_HALVINGS = 48;

    private static final int MOST_HALVINGS = 8_000;
    /** Operations on intervals, for all outputs. */
    private static final long LEAST_OPERATIONS = 300_000;

    private static final long MOST_OPERATIONS = 30_000_000;
    /** The part of the tolerance that the error on the manifold should stay within. The rest is for inputs that are off. */
    private static final double GOAL = 0.85;

    private static final double CLOSER = 0.97;

    private final Task task;
    private final Circuit circuit;
    private final Deviations deviations;
    private final GraphRanges ranges;
    private final FormulaGraph graph;
    private final boolean isDerived;
    private final Map<Integer, Integer> exponentials;
    private final List<Integer> blocks;
    private final WireMeanings wires;
    private final List<NodeError> errors = new ArrayList<>();
    private double driftLimit;

    private NodeProof(Task task, Circuit circuit, Spec derivation, Deviations deviations, double room) {
        this.task = task;
        this.circuit = circuit;
        this.deviations = deviations;
        this.driftLimit = room;
        this.isDerived = !derivation.equals(Spec.EMPTY);
        this.ranges = ranges(new TargetFunction(task), derivation);
        this.graph = ranges.graph();
        this.exponentials = isDerived ? graph.relativeExponentials(task.tolerances()) : Map.of();
        this.blocks = IntStream.range(0, circuit.ops().size())
                .filter(index -> circuit.ops().get(index) instanceof Op.Block)
                .boxed()
                .toList();
        this.wires = new WireMeanings(ranges, deviations);
        if (circuit.wires() != circuit.inputs() + circuit.ops().size()
                || blocks.size() != graph.nodes().size()
                || !ranges.unboundedNodes().isEmpty()) {
            throw new UnprovedException("the circuit does not have one block for each node of the formula");
        }
    }

    private static GraphRanges ranges(TargetFunction function, Spec derivation) {
        if (FormulaSimplifier.objection(function).isPresent()) {
            throw new UnprovedException("the target cannot be followed node by node");
        }
        CoordinateBounds rough = new CoordinateBounds(function.domain());
        FormulaGraph first = FormulaSimplifier.graph(function.program(), rough);
        CoordinateBounds coordinates = rough.tightenedFor(first);
        return derivation.equals(Spec.EMPTY)
                ? GraphRanges.searched(coordinates, first, effort(false))
                : Derivation.from(derivation).follow(first, coordinates);
    }

    private static GraphRanges.SearchEffort effort(boolean isDerived) {
        return isDerived ? GraphRanges.SearchEffort.THOROUGH : GraphRanges.SearchEffort.EXHAUSTIVE;
    }

    /**
     * A miss in a block has -1 less the block's number as its piece, and the block's arguments as its parameters, or none
     * if rounding is at fault.
     *
     * @param room the farthest that inputs may be off
     */
    static ProofFindings prove(Task task, Circuit circuit, Spec derivation, Deviations deviations, double room) {
        return new NodeProof(task, circuit, derivation, deviations, room).findings();
    }

    private ProofFindings findings() {
        BlockProof[] proofs = new BlockProof[blocks.size()];
        AtomicInteger done = new AtomicInteger();
        ProofFindings none = ProofFindings.none(task.outputs());
        ProofFindings findings = task
                .workers()
                .map(IntStream.range(0, proofs.length).boxed().toList(), node -> {
                    task.progress().report("proving", (double) done.incrementAndGet() / proofs.length);
                    try {
                        proofs[node] = naming(node, () -> proveBlock(node));
                        return none;
                    } catch (BlockProof.InaccurateBlock block) {
                        List<Site> misses = block.misses().stream()
                                .map(arguments -> new Site(-1 - node, arguments))
                                .toList();
                        return new ProofFindings(
                                none.worst(), 0, misses, "for " + name(node) + ", " + block.getMessage());
                    }
                })
                .stream()
                .reduce(none, ProofFindings::and);
        if (findings.misses().isEmpty()) {
            follow(proofs);
        }
        for (int output = 0; output < task.outputs() && findings.misses().isEmpty(); output++) {
            findings = withOutput(findings, output);
        }
        return findings.limitedTo(driftLimit);
    }

    private String name(int node) {
        return graph.source(node, new TargetFunction(task).program());
    }

    private <T> T naming(int node, Supplier<T> step) {
        try {
            return step.get();
        } catch (UnprovedException failure) {
            throw new UnprovedException("for " + name(node) + ", " + failure.getMessage());
        }
    }

    private Op.Block block(int node) {
        return (Op.Block) circuit.ops().get(blocks.get(node));
    }

    /** The limits of the clamps that write the block's arguments, if each has one, within the argument's range. */
    private Optional<List<Interval>> limits(int node) {
        List<Interval> limits = new ArrayList<>();
        for (int wire : block(node).arguments()) {
            if (isDerived
                    && limits.size() < ranges.arguments(node).size()
                    && wire >= circuit.inputs()
                    && circuit.ops().get(wire - circuit.inputs()) instanceof Op.Clamp clamp
                    && ranges.arguments(node).get(limits.size()).contains(clamp.limits())
                    && !clamp.limits().isPoint()) {
                limits.add(clamp.limits());
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(limits);
    }

    private BlockProof proveBlock(int node) {
        FormulaNode formula = graph.nodes().get(node);
        if (formula.holdsEverywhere()) {
            return BlockProof.ofFolding(formula, block(node).body(), deviations.body(blocks.get(node), 0));
        }
        BlockProof.requireForm(
                block(node).arguments().size() == formula.arguments().size()
                        && block(node).tolerance() > 0
                        && Double.isFinite(block(node).tolerance()));
        return exponentials.entrySet().stream()
                .filter(exponential -> exponential.getValue() == node)
                .flatMap(exponential -> asHingeSum(exponential.getKey(), node).stream())
                .findFirst()
                .orElseGet(() -> isDerived ? byCells(node, block(node).tolerance()) : closely(node));
    }

    private BlockProof byCells(int node, double tolerance) {
        Task alone = NodeTask.of(
                graph.nodes().get(node),
                limits(node).orElse(ranges.arguments(node)),
                new Tolerance(tolerance, exponentials.containsValue(node)),
                task);
        return BlockProof.byCells(
                alone, block(node).body(), deviations.body(blocks.get(node), 0), deviations.precision());
    }

    /** A model of format 1 was proved on other ranges, and so other cells, which may have given a slightly better bound. */
    private BlockProof closely(int node) {
        BlockProof first = byCells(node, block(node).tolerance());
        try {
            BlockProof second = byCells(
                    node, Math.max(Double.MIN_NORMAL, CLOSER * first.error().total() / LeafErrorCheck.LIMIT));
            return second.error().total() < first.error().total() ? second : first;
        } catch (BlockProof.InaccurateBlock | UnprovedException noCloser) {
            return first;
        }
    }

    private Optional<BlockProof> asHingeSum(int output, int node) {
        return Double.isFinite(deviations.relativeRounding(output))
                ? HingeSumProof.of(
                        block(node).body(), ranges.arguments(node).get(0), deviations.body(blocks.get(node), 0))
                : Optional.empty();
    }

    private void follow(BlockProof[] proofs) {
        BitSet exact = graph.withExactArguments();
        for (Op op : circuit.ops()) {
            int node = errors.size();
            if (op instanceof Affine map) {
                wires.affine(map);
            } else if (op instanceof Op.Clamp clamp) {
                wires.clamp(clamp);
            } else if (op instanceof Op.Block) {
                errors.add(naming(node, () -> follow(node, proofs[node], exact.get(node))));
            } else {
                throw new UnprovedException("the circuit has an operation that changes the formula's meaning");
            }
        }
    }

    private NodeError follow(int node, BlockProof proof, boolean hasExactArguments) {
        FormulaNode formula = graph.nodes().get(node);
        List<Integer> read = block(node).arguments();
        if (!isDerived || (hasExactArguments && formula.isPiecewiseLinear())) {
            wires.settled(
                    node,
                    passed(
                            proof,
                            each(
                                    read,
                                    i -> wires.errorAs(
                                            read.get(i), formula.arguments().get(i)))));
            return NodeError.NONE;
        }
        NodeError error;
        Interval value = ranges.value(node);
        if (formula.holdsEverywhere()) {
            List<ErrorBreakdown> arguments = each(
                    read, i -> wires.errorAs(read.get(i), formula.arguments().get(i)));
            error = NodeError.unclamped(proof.error(), proof.relative(), arguments);
            value = formula.over(each(
                    read,
                    i -> wires.range(formula.arguments().get(i))
                            .widen(arguments.get(i).within(driftLimit))));
        } else if (hasExactArguments && limits(node).isEmpty() && !exponentials.containsValue(node)) {
            error = NodeError.covering(passed(
                    proof,
                    each(
                            read,
                            i -> wires.errorAs(read.get(i), formula.arguments().get(i)))));
        } else {
            List<Interval> limits = limits(node)
                    .filter(found -> !exponentials.containsValue(node) || found.equals(ranges.arguments(node)))
                    .orElseThrow(() ->
                            new UnprovedException("its argument is not clamped to the range that is proved for it"));
            error = NodeError.clamped(
                    passed(proof, each(read, i -> wires.added(read.get(i)))),
                    each(
                            read,
                            i -> wires.errorBeforeClamp(
                                    read.get(i), formula.arguments().get(i))),
                    limits,
                    block(node).tolerance());
        }
        double scale = exponentials.containsValue(node) ? value.magnitude() : 1;
        wires.computed(
                node,
                value.widen(Rounding.inflate(
                        scale * error.own().within(driftLimit) + error.relative() * value.magnitude())));
        return error;
    }

    private static <T> List<T> each(List<Integer> arguments, IntFunction<T> value) {
        return IntStream.range(0, arguments.size()).mapToObj(value).toList();
    }

    /** The block's error when its arguments are off by those errors. */
    private ErrorBreakdown passed(BlockProof proof, List<ErrorBreakdown> arguments) {
        for (ErrorBreakdown argument : arguments) {
            double spare = proof.driftLimit() - Rounding.inflate(argument.total());
            if (!(spare > 0)) {
                throw new UnprovedException("the error in its argument is too large for the gate that reads it");
            }
            driftLimit = Math.min(driftLimit, spare / Rounding.inflate(argument.slope()));
        }
        return proof.error().plus(proof.passage().apply(arguments));
    }

    private ProofFindings withOutput(ProofFindings findings, int output) {
        double tolerance = task.tolerances().get(output).amount();
        LinearForm result = graph.outputs().get(output);
        Integer exponential = exponentials.get(output);
        if (exponential == null) {
            ErrorBreakdown atResult = wires.errorAs(circuit.outputs().get(output), result)
                    .plus(ErrorBreakdown.ofRounding(deviations.outputRounding(output)));
            Tolerance allowed = task.tolerances().get(output);
            double least = allowed.relative()
                    ? ranges.searched(result, effort(isDerived), 2L * task.outputs())
                            .mignitude()
                    : 0;
            return withCells(
                    findings,
                    output,
                    new GainAnalysis(ranges, result, errors, atResult, allowed, least),
                    ErrorBreakdown.NONE,
                    1);
        }
        // An error E in the exponent is a relative one of exp(E) - 1, which is within E (1 + ε) as long as that is
        // within ε.
        ErrorBreakdown last = relativeError(output, exponential);
        GainAnalysis exponent = new GainAnalysis(
                ranges,
                graph.nodes().get(exponential).arguments().get(0),
                errors,
                errors.get(exponential).arguments().get(0),
                Tolerance.absolute(tolerance),
                0);
        return withCells(findings, output, exponent, last, Rounding.inflate((1 + last.total()) * (1 + tolerance)));
    }

    /** The error of an output that is a multiple of an exponential, as a fraction of it, if the exponent is exact. */
    private ErrorBreakdown relativeError(int output, int node) {
        int blockWire = circuit.inputs() + blocks.get(node);
        int wire = circuit.outputs().get(output);
        Op last = wire < circuit.inputs() ? Affine.constant(0) : circuit.ops().get(wire - circuit.inputs());
        Affine multiple =
                wire == blockWire ? Affine.of(blockWire) : last instanceof Affine map ? map : Affine.constant(0);
        if (multiple.size() != 1 || multiple.wire(0) != blockWire || multiple.bias() != 0) {
            throw new UnprovedException("an output is not a multiple of the block for " + name(node));
        }
        Interval weight = graph.outputs().get(output).over(atom -> Interval.ONE);
        double mismatch =
                Interval.of(multiple.weight(0)).dividedBy(weight).plus(-1).magnitude();
        double rounding = asHingeSum(output, node).isPresent()
                ? deviations.relativeRounding(output)
                : (Math.abs(multiple.weight(0)) * wires.added(blockWire).total()
                                + wires.added(wire).total()
                                + deviations.outputRounding(output))
                        / weight.times(ranges.value(node)).mignitude();
        ErrorBreakdown own = errors.get(node).own();
        return own.plus(ErrorBreakdown.ofRounding(
                Rounding.inflate((mismatch + rounding + mismatch * rounding) * (1 + own.total()))));
    }

    /** Takes in an output whose error is {@code last} plus that multiple of what the analysis bounds. */
    private ProofFindings withCells(
            ProofFindings given, int output, GainAnalysis analysis, ErrorBreakdown last, double gain) {
        double tolerance = task.tolerances().get(output).amount();
        double allowed = (tolerance - last.total()) / gain;
        analysis.refine(LEAST_HALVINGS, LEAST_OPERATIONS / task.outputs(), 0);
        analysis.refine(MOST_HALVINGS, MOST_OPERATIONS / task.outputs(), (GOAL * tolerance - last.total()) / gain);
        if (!(analysis.worst().size() < allowed)) {
            return failure(given, analysis.worst(), allowed);
        }
        // Slopes hold only as far as the cells were widened, and they say how far that is worth doing.
        double distance = analysis.cells().stream()
                .mapToDouble(cell -> (allowed * cell.unit() - cell.error().total())
                        / (cell.error().slope() + Double.MIN_NORMAL))
                .reduce(driftLimit, Math::min);
        List<GainAnalysis.CellError> widened = analysis.cellsWithin(distance);
        for (int attempt = 0; !widened.stream().allMatch(cell -> cell.size() < allowed); attempt++) {
            distance = attempt < 8 ? distance / 4 : 0;
            widened = analysis.cellsWithin(distance);
        }
        ProofFindings findings = given.limitedTo(distance);
        for (GainAnalysis.CellError cell : widened) {
            findings = findings.with(output, last.plus(gain, cell.error()), cell.unit(), tolerance);
        }
        return findings;
    }

    /** More accurate blocks would help, unless rounding is what takes up the tolerance. */
    private ProofFindings failure(ProofFindings findings, GainAnalysis.CellError worst, double allowed) {
        if (worst.error().rounding() / worst.unit() <= ErrorProver.MOST_FOR_ROUNDING * allowed) {
            return findings.withMiss(
                    ranges.coordinateBounds().domain().centralSite(), "the errors add up to more than the tolerance");
        }
        throw new OutOfReachException("Rounding " + (worst.culprit() < 0 ? "" : "in " + name(worst.culprit()) + " ")
                + "could take up too much of so small a tolerance.");
    }
}
