package dev.epsnet.runtime.compile;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.proof.Prover;
import dev.epsnet.approximators.proof.Verdict;
import dev.epsnet.approximators.search.WorstPoint;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Extent;
import dev.epsnet.runtime.plugin.Chosen;
import java.util.List;
import java.util.Optional;

/** Plans a draft's network, and gives it the kind of certificate that was asked for or the strongest that it can have. */
final class Certifier {
    private final Job job;
    private final Scale scale;
    private final Optional<Certificate.Kind> required;
    private final List<Interval> inputRanges;

    Certifier(Job job, Scale scale, Optional<Certificate.Kind> required) {
        if (required.filter(kind -> kind != Certificate.Kind.PROVED && kind != Certificate.Kind.SAMPLED)
                .isPresent()) {
            throw new BadInputException("A build can be asked for a proved or a sampled certificate, and no other.");
        }
        if (required.equals(Optional.of(Certificate.Kind.PROVED))
                && !(job.task().target() instanceof Target.Formulas)) {
            throw new BadInputException(
                    "A target that is code can only be sampled. Write it as a formula to have it proved.");
        }
        this.job = job;
        this.scale = scale;
        this.required = required;
        this.inputRanges = Extent.of(new Domain(job.task().manifold())).paddedInputs();
    }

    List<Interval> inputRanges() {
        return inputRanges;
    }

    /**
     * Counts the draft's network.
     *
     * @throws OutOfReachException if it is past the task's limit
     */
    Candidate plan(Task task, Chosen<Construction> construction, Construction.Draft draft, int refinements) {
        Circuit circuit = draft.circuit();
        if (construction.extension().foreseesSize(task)) {
            requireWithinLimit(task, "up to ", sizeBound(circuit, inputRanges));
        }
        Backbone.Lowering lowering = lower(circuit, inputRanges);
        requireWithinLimit(task, "", lowering.size());
        return new Candidate(construction, draft, circuit, lowering, refinements);
    }

    Backbone.Lowering lower(Circuit circuit, List<Interval> ranges) {
        return job.backbone()
                .extension()
                .lower(circuit, ranges, job.activation().extension());
    }

    NetworkSize sizeBound(Circuit circuit, List<Interval> ranges) {
        return job.backbone()
                .extension()
                .sizeBound(circuit, ranges, job.activation().extension());
    }

    private static void requireWithinLimit(Task task, String qualifier, NetworkSize size) {
        if (size.weights() > task.maxWeights()) {
            throw new OutOfReachException("The network needs " + qualifier + Wording.count(size.weights())
                    + " weights, and the limit is " + Wording.count(task.maxWeights()) + ".");
        }
    }

    boolean proves(Candidate candidate) {
        return required.map(Certificate.Kind.PROVED::equals)
                .orElseGet(() -> Prover.covers(job.task(), candidate.proofMethod())
                        && candidate.lowering().deviations().isPresent());
    }

    Verdict certify(Task task, Candidate candidate) {
        if (proves(candidate)) {
            Verdict verdict =
                    prove(task, candidate.circuit(), inputRanges, candidate.lowering(), candidate.proofMethod());
            return verdict instanceof Verdict.Certified certified
                            && certified.certificate().kind() == Certificate.Kind.CONDITIONAL
                    ? challenged(task, candidate, certified.certificate())
                    : verdict;
        }
        screen(task, candidate);
        Verdict verdict = candidate
                .draft()
                .promise()
                .filter(promise -> required.isEmpty())
                .map(promise -> challenged(task, candidate, promise))
                .orElseGet(() -> search(task, candidate, WorstPoint.SAFE_SHARE));
        if (verdict instanceof Verdict.Certified
                && candidate.lowering().deviations().isEmpty()) {
            LiteralCheck.require(task, candidate);
        }
        return verdict;
    }

    /** A conditional certificate stands unless a search finds an error that its assumptions rule out. */
    private Verdict challenged(Task task, Candidate candidate, Certificate claim) {
        List<Tolerance> claimed = claim.bounds().stream()
                .map(bound -> new Tolerance(bound.value(), bound.relative()))
                .toList();
        if (search(task.withTolerances(claimed), candidate, 1) instanceof Verdict.Failed failed) {
            throw new BadInputException("The error passes its bound near "
                    + new Domain(task.manifold()).describe(failed.misses().get(0)) + ", so an assumption is false. "
                    + String.join(" ", claim.assumptions()));
        }
        return new Verdict.Certified(claim);
    }

    private static Verdict search(Task task, Candidate candidate, double share) {
        return WorstPoint.search(
                task,
                task.realiser().function(candidate.circuit()),
                candidate.draft().landmarks(),
                share);
    }

    static Verdict prove(
            Task task,
            Circuit circuit,
            List<Interval> inputRanges,
            Backbone.Lowering lowering,
            Construction.ProofMethod method) {
        return lowering.deviations()
                .map(deviations -> Prover.prove(task, circuit, inputRanges, deviations, method))
                .orElseGet(() -> new Verdict.Failed("the backbone does not bound its errors", List.of()));
    }

    /** Refuses a network whose rounding could spoil it, which sampling the fast evaluator would not show. */
    void screen(Task task, Candidate candidate) {
        candidate
                .lowering()
                .deviations()
                .filter(deviations -> task.manifold().thickness() == 0)
                .ifPresent(deviations -> Prover.screen(
                        task, candidate.circuit(), deviations, candidate.proofMethod(), scale.allowed(task)));
    }
}
