package dev.epsnet.proof;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.UniqueRootCheck;
import dev.epsnet.proof.bounds.CircuitBounds;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import dev.epsnet.proof.bounds.UnprovedException;
import java.util.List;

/** Proves that a network is within tolerance of its target on the whole of a manifold. */
public final class ErrorProver {

    static final double MOST_FOR_ROUNDING = 0.3;
    private static final double LOOSENING_FOR_FLOAT32 = 1.2;

    private ErrorProver() {}

    /** Whether the method can say anything of the task. Of code it can only if a norm is declared, and then conditionally. */
    public static boolean covers(Task task, Construction.ProofMethod method) {
        boolean hasNorm = task.functionClass()
                .filter(declared -> declared.norm().isPresent())
                .isPresent();
        return method != Construction.ProofMethod.NONE
                && task.manifold().thickness() == 0
                && (task.target() instanceof Target.Formulas || (method == Construction.ProofMethod.TAYLOR && hasNorm));
    }

    /**
     * Tries the proof.
     *
     * @param inputRanges those for which the backbone gave its deviations
     */
    public static ErrorVerdict prove(
            Task task, Circuit circuit, List<Interval> inputRanges, Deviations deviations, ProofPlan plan) {
        try {
            if (!covers(task, plan.method())) {
                throw new UnprovedException(
                        "only a formula, off a tube and under a construction that has a proof, can be proved");
            }
            if (circuit.inputs() != task.manifold().inputs().size()
                    || circuit.outputs().size() != task.outputs()) {
                throw new UnprovedException("the circuit does not have the problem's inputs and outputs");
            }
            if (!UniqueRootCheck.passes(new TargetFunction(task))) {
                throw new UnprovedException("a root in its formula is not shown to have exactly one value everywhere");
            }
            double room = ManifoldExtent.of(new ManifoldDomain(task.manifold())).roomWithin(inputRanges);
            if (!(room >= 0)) {
                throw new UnprovedException("the domain is not within the inputs for which the network was made");
            }
            ProofFindings findings = switch (plan.method()) {
                case CELLS ->
                    CellProof.prove(
                            withRoomForRounding(task, deviations), CircuitBounds.of(circuit, deviations, inputRanges));

                case NODES -> NodeProof.prove(task, circuit, plan.derivation(), deviations, room);

                default -> GridProof.prove(task, circuit, deviations);
            };
            return findings.misses().isEmpty()
                    ? new CompletedProof(
                            task, atOwnTolerances(task, findings, deviations).limitedTo(room), deviations.precision())
                    : new ErrorVerdict.Failed(findings.failure(), findings.misses());
        } catch (UnprovedException failure) {
            return new ErrorVerdict.Failed(failure.getMessage(), List.of());
        }
    }

    /**
     * Checks what can be checked quickly: that the circuit's own claims hold, and that rounding leaves room.
     *
     * @param allowed about the largest absolute error allowed in each output
     * @throws OutOfReachException if not
     */
    public static void screen(
            Task task,
            Circuit circuit,
            List<Interval> inputRanges,
            Deviations deviations,
            ProofPlan plan,
            double[] allowed) {
        Construction.ProofMethod method = plan.method();
        try {
            if (method == Construction.ProofMethod.NODES) {
                NodeProof.prove(task, circuit, plan.derivation(), deviations, 0);
            } else if (method == Construction.ProofMethod.CELLS) {
                CircuitBounds.of(circuit, deviations, inputRanges).leaves().forEach(leaf -> {
                    for (int output = 0; output < allowed.length; output++) {
                        requireRoom(leaf.discrepancies().get(output), allowed[output]);
                    }
                });
            }
        } catch (UnprovedException failure) {
            throw new OutOfReachException(
                    "The network would not be sound in "
                            + deviations.precision().label() + ": " + failure.getMessage() + ".",
                    failure);
        }
    }

    /** The proof by cells keeps back a part of the tolerance for inputs that are off. float32 may need that part. */
    private static Task withRoomForRounding(Task task, Deviations deviations) {
        return deviations.precision() == Precision.FLOAT64 ? task : task.tightened(LOOSENING_FOR_FLOAT32);
    }

    static void requireRoom(ErrorBreakdown breakdown, double allowed) {
        if (!(breakdown.rounding() <= MOST_FOR_ROUNDING * allowed)) {
            throw new OutOfReachException("Rounding could take up too much of so small a tolerance.");
        }
    }

    /** What was found at the looser tolerances of float32 must hold at the task's own. */
    private static ProofFindings atOwnTolerances(Task task, ProofFindings findings, Deviations deviations) {
        ProofFindings own = findings;
        for (int output = 0; deviations.precision() == Precision.FLOAT32 && output < task.outputs(); output++) {
            own = own.with(
                    output,
                    findings.worst().get(output),
                    1,
                    task.tolerances().get(output).amount());
        }
        return own;
    }
}
