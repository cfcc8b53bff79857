package dev.epsnet.proof;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.rewrite.FormulaGraph;
import dev.epsnet.proof.rewrite.FormulaNode;
import dev.epsnet.proof.rewrite.LinearForm;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Follows a circuit along its target's formula. Each wire gets a meaning, which is a linear form in the formula's
 * nodes, and a bound on its distance from that. The n-th block must compute the n-th node: this is proved by cells,
 * in the one or two dimensions of the node's arguments.
 */
final class NodeProof {
    private final Task task;
    private final Deviations deviations;
    private final FormulaGraph graph;
    private final List<WireMeaning> wires = new ArrayList<>();
    private double driftLimit = Double.POSITIVE_INFINITY;

    private NodeProof(Task task, Deviations deviations) {
        this.task = task;
        this.deviations = deviations;
        this.graph = FormulaGraph.of(new TargetFunction(task))
                .orElseThrow(() -> new UnprovedException("the target cannot be followed node by node"));
    }

    static ProofFindings prove(Task task, Circuit circuit, Deviations deviations) {
        try {
            return new NodeProof(task, deviations).follow(circuit);
        } catch (InaccurateBlock block) {
            // A block serves the whole manifold, so any site stands for the miss.
            Site anywhere = new ManifoldDomain(task.manifold()).cells().get(0).centre();
            return ProofFindings.none(task.outputs()).withMiss(anywhere, requireNonNull(block.getMessage()));
        }
    }

    private static final class InaccurateBlock extends RuntimeException {
        InaccurateBlock(String reason) {
            super(reason);
        }
    }

    private record WireMeaning(LinearForm meaning, ErrorBreakdown error) {}

    /** A block's own error on exact arguments, and how errors in its arguments come through. */
    private record BlockError(
            ErrorBreakdown error, Function<List<ErrorBreakdown>, ErrorBreakdown> passage, double driftLimit) {}

    private ProofFindings follow(Circuit circuit) {
        Iterator<BlockError> locals = proveBlocks(circuit).iterator();
        for (int input = 0; input < circuit.inputs(); input++) {
            write(meaningOfInput(input), ErrorBreakdown.INPUT);
        }
        int node = 0;
        for (Op op : circuit.ops()) {
            if (op instanceof Affine map) {
                LinearForm.FormSum meaning = new LinearForm.FormSum().add(Interval.of(map.bias()));
                for (int term = 0; term < map.size(); term++) {
                    meaning.add(
                            Interval.of(map.weight(term)),
                            wires.get(map.wire(term)).meaning());
                }
                write(
                        meaning.toLinear(),
                        ErrorBreakdown.of(map, wire -> wires.get(wire).error()));
            } else if (op instanceof Op.Clamp clamp
                    && clamp.limits()
                            .contains(graph.range(wires.get(clamp.wire()).meaning()))) {
                // A clamp to limits that hold the true value can only bring the computed one nearer.
                write(wires.get(clamp.wire()).meaning(), wires.get(clamp.wire()).error());
            } else if (op instanceof Op.Block block) {
                follow(block, node++, locals.next());
            } else {
                throw new UnprovedException("the circuit has an operation that changes the formula's meaning");
            }
        }
        ProofFindings findings = ProofFindings.none(task.outputs()).limitedTo(driftLimit);
        for (int output = 0; output < task.outputs(); output++) {
            Tolerance tolerance = task.tolerances().get(output);
            ErrorBreakdown error = errorAs(
                            circuit.outputs().get(output), graph.outputs().get(output))
                    .plus(ErrorBreakdown.ofRounding(deviations.outputRounding(output)));
            findings = findings.with(
                    output, error, tolerance.unit(graph.outputRange(output).mignitude()), tolerance.amount());
        }
        return findings;
    }

    private void follow(Op.Block block, int node, BlockError local) {
        List<ErrorBreakdown> arguments = new ArrayList<>();
        for (LinearForm expected : graph.nodes().get(node).arguments()) {
            ErrorBreakdown error = errorAs(block.arguments().get(arguments.size()), expected);
            double spare = local.driftLimit() - Rounding.inflate(error.total());
            if (!(spare > 0)) {
                throw new UnprovedException("the error in an argument is too large for the gate that reads it");
            }
            driftLimit = Math.min(driftLimit, spare / Rounding.inflate(error.slope()));
            arguments.add(error);
        }
        write(
                LinearForm.of(graph.atomOf(node)),
                local.error().plus(local.passage().apply(arguments)));
    }

    /** How far the wire is from a form that it should hold. Any difference in the weights counts in full. */
    private ErrorBreakdown errorAs(int wire, LinearForm expected) {
        WireMeaning known = wires.get(wire);
        double mismatch =
                graph.range(known.meaning().plus(Interval.of(-1), expected)).magnitude();
        return known.error().plus(ErrorBreakdown.ofRounding(mismatch));
    }

    private void write(LinearForm meaning, ErrorBreakdown error) {
        int wire = wires.size();
        wires.add(new WireMeaning(
                meaning,
                error.plus(new ErrorBreakdown(0, deviations.approximation(wire), deviations.rounding(wire), 0))));
    }

    private LinearForm meaningOfInput(int input) {
        Optional<Embedding> embedding = task.manifold().embedding();
        if (embedding.isEmpty()) {
            return LinearForm.of(input);
        }
        LinearForm.FormSum sum = new LinearForm.FormSum();
        for (int coordinate = 0; coordinate < graph.coordinates(); coordinate++) {
            sum.add(Interval.of(embedding.get().entry(input, coordinate)), LinearForm.of(coordinate));
        }
        return sum.toLinear();
    }

    private List<BlockError> proveBlocks(Circuit circuit) {
        List<Integer> blocks = IntStream.range(0, circuit.ops().size())
                .filter(index -> circuit.ops().get(index) instanceof Op.Block)
                .boxed()
                .toList();
        if (blocks.size() != graph.nodes().size()) {
            throw new UnprovedException("the circuit does not have one block for each node of the formula");
        }
        AtomicInteger done = new AtomicInteger();
        return task.workers().map(IntStream.range(0, blocks.size()).boxed().toList(), node -> {
            BlockError local =
                    prove(node, (Op.Block) circuit.ops().get(blocks.get(node)), deviations.body(blocks.get(node), 0));
            task.progress().report("proving", (double) done.incrementAndGet() / blocks.size());
            return local;
        });
    }

    private BlockError prove(int index, Op.Block block, Deviations inner) {
        FormulaNode node = graph.nodes().get(index);
        CircuitBounds bounds = CircuitBounds.of(block.body(), inner);
        if (node.exactCircuit().equals(Optional.of(block.body()))) {
            // Neither an absolute value nor a maximum errs more than its worse argument.
            return new BlockError(
                    bounds.worst(0).withoutSlope(),
                    arguments -> arguments.stream().reduce(ErrorBreakdown.NONE, ErrorBreakdown::worse),
                    Double.POSITIVE_INFINITY);
        }
        if (block.arguments().size() != node.arguments().size() || block.tolerance() == 0) {
            throw new UnprovedException("a block does not have the form of its node");
        }
        ProofFindings findings =
                CellProof.prove(graph.subtask(index, graph.argumentRanges(index), block.tolerance(), task), bounds);
        if (!findings.misses().isEmpty()) {
            throw new InaccurateBlock(
                    "for one '" + node.operator().symbol() + "' of the formula, " + findings.failure());
        }
        double[] slopes = CircuitBounds.slopes(block.body(), inner);
        return new BlockError(
                findings.worst().get(0).withoutSlope(),
                arguments -> ErrorBreakdown.of(Affine.dense(slopes, 0), arguments::get),
                bounds.driftLimit());
    }
}
