package dev.epsnet.proof;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import dev.epsnet.proof.graph.FoldingCircuits;
import dev.epsnet.proof.graph.FormulaNode;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What is proved of one block by itself: that it follows its node on the range of the node's arguments.
 *
 * @param error its error for exact arguments; as a fraction of its value if the node is a relative exponential
 * @param relative a further error, as a fraction of its value
 * @param passage how far it moves when its arguments do, going by its own circuit
 * @param driftLimit how far its arguments may be off for that to hold
 */
record BlockProof(
        ErrorBreakdown error,
        double relative,
        Function<List<ErrorBreakdown>, ErrorBreakdown> passage,
        double driftLimit) {

    /** A block did not follow its node. */
    static final class InaccurateBlock extends RuntimeException {
        /** The arguments at which it did not, or none if rounding is at fault. */
        private final transient List<double[]> misses;

        InaccurateBlock(String reason, List<double[]> misses) {
            super(reason);
            this.misses = misses;
        }

        List<double[]> misses() {
            return misses;
        }
    }

    /** The proof for a node that {@link FormulaNode#holdsEverywhere}, whose circuit is known by sight. */
    static BlockProof ofFolding(FormulaNode node, Circuit body, Deviations deviations) {
        double relative = 0;
        if (node.isPiecewiseLinear()) {
            requireForm(FoldingCircuits.exact(node).equals(body));
        } else {
            OptionalInt folds = IntStream.rangeClosed(1, FoldingCircuits.MAX_FOLDS)
                    .filter(count -> FoldingCircuits.hypot(count).equals(body))
                    .findFirst();
            requireForm(folds.isPresent());
            relative = FoldingCircuits.hypotError(folds.getAsInt());
        }
        // Neither an absolute value nor a maximum errs more than its worse argument. No length is passed this way.
        return new BlockProof(
                CircuitBounds.of(body, deviations).worst(0).withoutSlope(),
                relative,
                arguments -> arguments.stream().reduce(ErrorBreakdown.NONE, ErrorBreakdown::worse),
                Double.POSITIVE_INFINITY);
    }

    /** The proof by cells, in the one or two dimensions of the node's arguments. */
    static BlockProof byCells(Task alone, Circuit body, Deviations deviations, Precision precision) {
        CircuitBounds bounds = CircuitBounds.of(body, deviations);
        boolean isRelative = alone.tolerances().get(0).relative();
        ProofFindings findings;
        try {
            findings = CellProof.prove(
                    precision == Precision.FLOAT64 ? alone : withRoomForRounding(alone, bounds), bounds);
        } catch (OutOfReachException tooCoarse) {
            throw new InaccurateBlock("rounding could take up too much of its tolerance", List.of(new double[0]));
        } catch (BadInputException undefined) {
            throw new UnprovedException("it may have no value on a part of the range that is proved for its argument");
        }
        if (!findings.misses().isEmpty()) {
            throw new InaccurateBlock(
                    findings.failure(),
                    findings.misses().stream().map(Site::parameters).toList());
        }
        ErrorBreakdown worst = findings.worst().get(0);
        double[] slopes = isRelative ? new double[] {worst.slope()} : CircuitBounds.slopes(body, deviations);
        return new BlockProof(
                worst.withoutSlope(),
                0,
                arguments -> ErrorBreakdown.of(Affine.dense(slopes, 0), arguments::get),
                bounds.driftLimit());
    }

    /**
     * In float32 a block is allowed its own rounding, which its construction did not foresee. That is safe, since what
     * is carried along the formula is the error that is proved of a block and not its claim.
     */
    private static Task withRoomForRounding(Task alone, CircuitBounds bounds) {
        Tolerance tolerance = alone.tolerances().get(0);
        double unit = tolerance.unit(new TargetFunction(alone)
                .program()
                .evaluate(Arithmetic.INTERVALS, alone.manifold().pieces().get(0).box())
                .get(0)
                .mignitude());
        double rounding = bounds.leaves()
                        .mapToDouble(leaf -> leaf.discrepancies().get(0).rounding())
                        .max()
                        .orElseThrow()
                / unit;
        if (!Double.isFinite(rounding)) {
            throw new UnprovedException("some values may be too large for float32");
        }
        double amount = Math.max(tolerance.amount() + 1.5 * rounding, 1.01 * rounding / ErrorProver.MOST_FOR_ROUNDING);
        return alone.withTolerances(List.of(new Tolerance(amount, tolerance.relative())));
    }

    static void requireForm(boolean holds) {
        if (!holds) {
            throw new UnprovedException("its block does not have the form of its node");
        }
    }
}
