package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.sampled.SampledCheck;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.proof.CompletedProof;
import dev.epsnet.proof.ErrorProver;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.proof.ProofPlan;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Plans a draft's network, and gives it the kind of certificate that was asked for or the strongest that it can have. */
final class NetworkCertifier {
    /** The part of the tolerance for which a network is drafted if the rest must hold the rounding of float32. */
    private static final double SHARE_BEFORE_FLOAT32 = 0.6;

    private final ResolvedProblem resolved;
    private final OutputScale scale;
    private final Optional<Certificate.Kind> required;
    private final Precision precision;
    private final List<Interval> inputRanges;

    NetworkCertifier(ResolvedProblem resolved, OutputScale scale, BuildOptions options) {
        Optional<Certificate.Kind> required = options.certificate();
        if (required.filter(kind -> kind != Certificate.Kind.PROVED && kind != Certificate.Kind.SAMPLED)
                .isPresent()) {
            throw new BadInputException("A build can be asked for a proved or a sampled certificate, and no other.");
        }
        if (required.equals(Optional.of(Certificate.Kind.PROVED))
                && !(resolved.task().target() instanceof Target.Formulas)) {
            throw new BadInputException(
                    "A target that is code can only be sampled. Write it as a formula to have it proved.");
        }
        this.resolved = resolved;
        this.scale = scale;
        this.required = required;
        this.precision = options.precision();
        this.inputRanges = ManifoldExtent.of(new ManifoldDomain(resolved.task().manifold()))
                .paddedInputs();
    }

    List<Interval> inputRanges() {
        return inputRanges;
    }

    /** The task as a construction should see it. */
    Task budgeted(Task task) {
        return precision == Precision.FLOAT32 ? task.tightened(SHARE_BEFORE_FLOAT32) : task;
    }

    /**
     * Counts the draft's network.
     *
     * @throws OutOfReachException if it is past the task's limit
     */
    CandidateNetwork plan(
            Task task, ChosenExtension<Construction> construction, Construction.Draft draft, int refinements) {
        Circuit circuit = draft.circuit();
        if (construction.extension().foreseesSize(task)) {
            requireWithinLimit(task, "up to ", sizeBound(circuit, inputRanges));
        }
        Backbone.Lowering lowering = lower(circuit, inputRanges);
        requireWithinLimit(task, "", lowering.size());
        return new CandidateNetwork(construction, draft, circuit, lowering, refinements);
    }

    Backbone.Lowering lower(Circuit circuit, List<Interval> ranges) {
        return resolved.backbone()
                .extension()
                .lower(circuit, ranges, resolved.activation().extension());
    }

    NetworkSize sizeBound(Circuit circuit, List<Interval> ranges) {
        return resolved.backbone()
                .extension()
                .sizeBound(circuit, ranges, resolved.activation().extension());
    }

    private static void requireWithinLimit(Task task, String qualifier, NetworkSize size) {
        if (size.weights() > task.maxWeights()) {
            throw new OutOfReachException("The network needs " + qualifier + Wording.count(size.weights())
                    + " weights, and the limit is " + Wording.count(task.maxWeights()) + ".");
        }
    }

    boolean proves(CandidateNetwork candidate) {
        return required.map(Certificate.Kind.PROVED::equals)
                .orElseGet(() -> ErrorProver.covers(
                                resolved.task(), candidate.proofPlan().method())
                        && candidate.lowering().deviations().isPresent());
    }

    /**
     * The model's certificate, which is for float64. If float32 is wanted too, it is given only once that holds, and
     * only for inputs that both cover.
     */
    ErrorVerdict certify(Task task, CandidateNetwork candidate) {
        if (precision == Precision.FLOAT64) {
            return certifyInFloat64(task, candidate);
        }
        PrecisionLowering narrow = lowerAgain(candidate);
        Optional<ErrorVerdict> narrowProof =
                proves(candidate) && narrow.deviations().isPresent()
                        ? Optional.of(narrow.prove(task, candidate.proofPlan()))
                        : Optional.empty();
        if (narrowProof.orElse(null) instanceof ErrorVerdict.Failed failed) {
            if (failed.misses().isEmpty()) {
                throw narrow.refusal(failed);
            }
            return failed;
        }
        ErrorVerdict verdict = certifyInFloat64(proves(candidate) ? task : budgeted(task), candidate);
        if (!(verdict instanceof ErrorVerdict.Certified wide)) {
            return verdict;
        }
        Certificate inFloat32 = narrowProof.orElse(null) instanceof CompletedProof proof
                        && proof.certificate().kind() == Certificate.Kind.PROVED
                ? proof.certificate()
                : measured(task, candidate, narrow, wide.certificate());
        return wide.within(inFloat32.distance());
    }

    private PrecisionLowering lowerAgain(CandidateNetwork candidate) {
        return PrecisionLowering.of(
                candidate.circuit(),
                inputRanges,
                resolved.backbone().extension(),
                resolved.activation().extension(),
                precision);
    }

    private static Certificate measured(
            Task task, CandidateNetwork candidate, PrecisionLowering narrow, Certificate original) {
        ErrorVerdict verdict = narrow.measured(
                original,
                task.tolerances(),
                narrow.lowering().network(),
                narrow.samplePoints(task.manifold()),
                task.realiser().function(candidate.circuit()));
        if (verdict instanceof ErrorVerdict.Failed failed) {
            throw narrow.refusal(failed);
        }
        return ((ErrorVerdict.Certified) verdict).certificate();
    }

    private ErrorVerdict certifyInFloat64(Task task, CandidateNetwork candidate) {
        if (proves(candidate)) {
            ErrorVerdict verdict =
                    prove(task, candidate.circuit(), inputRanges, candidate.lowering(), candidate.proofPlan());
            return verdict instanceof ErrorVerdict.Certified certified
                            && certified.certificate().kind() == Certificate.Kind.CONDITIONAL
                    ? challenged(task, candidate, certified.certificate())
                    : verdict;
        }
        screen(task, candidate);
        ErrorVerdict verdict = candidate
                .draft()
                .promise()
                .filter(promise -> required.isEmpty())
                .map(promise -> challenged(task, candidate, conditional(task, candidate, promise)))
                .orElseGet(() -> search(task, candidate).certify(SampledCheck.SAFE_SHARE));
        if (verdict instanceof ErrorVerdict.Certified
                && candidate.lowering().deviations().isEmpty()) {
            LiteralCheck.require(task, candidate);
        }
        return verdict;
    }

    /** A construction's word is an assumption, whatever the construction calls it. */
    private static Certificate conditional(Task task, CandidateNetwork candidate, Certificate promise) {
        String name = candidate.construction().choice().name();
        boolean meetsTolerances = promise.bounds().size() == task.outputs()
                && IntStream.range(0, task.outputs()).allMatch(output -> {
                    Certificate.Bound bound = promise.bounds().get(output);
                    Tolerance tolerance = task.tolerances().get(output);
                    return bound.relative() == tolerance.relative()
                            && bound.value() >= 0
                            && bound.value() <= tolerance.amount();
                });
        if (!meetsTolerances || !(promise.distance() >= 0 && Double.isFinite(promise.distance()))) {
            throw new OutOfReachException(
                    "The construction " + name + " promises a bound that does not meet the tolerance of each output.");
        }
        List<String> assumptions = new ArrayList<>(promise.assumptions());
        if (promise.kind() != Certificate.Kind.CONDITIONAL || assumptions.isEmpty()) {
            assumptions.add("The construction " + name + " keeps its promise, which epsnet has not proved.");
        }
        return new Certificate(Certificate.Kind.CONDITIONAL, promise.bounds(), promise.distance(), assumptions);
    }

    /** A conditional certificate stands unless a search finds an error that its assumptions rule out. */
    private ErrorVerdict challenged(Task task, CandidateNetwork candidate, Certificate claim) {
        Optional<Site> counterexample = search(task, candidate).counterexample(claim);
        if (counterexample.isPresent()) {
            throw new BadInputException("The error passes its bound near "
                    + new ManifoldDomain(task.manifold()).describe(counterexample.get())
                    + ", so an assumption is false. "
                    + String.join(" ", claim.assumptions()));
        }
        return new ErrorVerdict.Unproved(claim);
    }

    private static SampledCheck search(Task task, CandidateNetwork candidate) {
        return new SampledCheck(
                task,
                candidate.circuit(),
                task.realiser().function(candidate.circuit()),
                candidate.draft().landmarks());
    }

    static ErrorVerdict prove(
            Task task, Circuit circuit, List<Interval> inputRanges, Backbone.Lowering lowering, ProofPlan plan) {
        return lowering.deviations()
                .map(deviations -> ErrorProver.prove(task, circuit, inputRanges, deviations, plan))
                .orElseGet(() -> new ErrorVerdict.Failed("the backbone does not bound its errors", List.of()));
    }

    /** Refuses a network whose rounding could spoil it, which sampling the fast evaluator would not show. */
    private void screen(Task task, CandidateNetwork candidate) {
        candidate
                .lowering()
                .deviations()
                .filter(deviations -> task.manifold().thickness() == 0)
                .ifPresent(deviations -> ErrorProver.screen(
                        task,
                        candidate.circuit(),
                        inputRanges,
                        deviations,
                        candidate.proofPlan(),
                        scale.allowed(task)));
    }
}
