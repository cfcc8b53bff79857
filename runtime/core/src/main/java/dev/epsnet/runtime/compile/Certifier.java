package dev.epsnet.runtime.compile;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.proof.Prover;
import dev.epsnet.approximators.proof.Verdict;
import dev.epsnet.approximators.search.WorstPoint;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Extent;
import dev.epsnet.runtime.eval.FastEvaluator;
import dev.epsnet.runtime.plugin.Chosen;
import java.util.List;
import java.util.Optional;

/** Plans a draft's network, and gives it the kind of certificate that was asked for or the strongest that it can have. */
final class Certifier {
    /** A sampled error must stay within this part of the tolerance, since a search never finds quite the worst. */
    private static final double SAMPLED_SHARE = 0.8;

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
        Backbone.Lowering lowering = job.backbone()
                .extension()
                .lower(circuit, inputRanges, job.activation().extension());
        if (lowering.size().weights() > task.maxWeights()) {
            throw new OutOfReachException(
                    "The network needs " + Wording.count(lowering.size().weights()) + " weights, and the limit is "
                            + Wording.count(task.maxWeights()) + ".");
        }
        return new Candidate(construction, draft, circuit, lowering, refinements);
    }

    boolean proves(Candidate candidate) {
        return required.map(Certificate.Kind.PROVED::equals)
                .orElseGet(() -> job.task().target() instanceof Target.Formulas
                        && candidate.proofMethod() != Construction.ProofMethod.NONE
                        && candidate.lowering().deviations().isPresent());
    }

    Verdict certify(Task task, Candidate candidate) {
        if (proves(candidate)) {
            return prove(task, candidate.circuit(), inputRanges, candidate.lowering(), candidate.proofMethod());
        }
        screen(task, candidate);
        FastEvaluator evaluator =
                new FastEvaluator(candidate.circuit(), job.backbone().extension(), task.workers());
        return WorstPoint.search(task, evaluator::evaluate, candidate.draft().landmarks(), SAMPLED_SHARE);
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
                .ifPresent(deviations -> Prover.screen(
                        task, candidate.circuit(), deviations, candidate.proofMethod(), scale.allowed(task)));
    }
}
