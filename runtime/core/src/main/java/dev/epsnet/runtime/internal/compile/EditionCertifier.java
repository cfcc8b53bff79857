package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Task;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.proof.ramps.RampProof;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.runtime.internal.model.StoredModel;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Gives a model's network a certificate of its own once it is laid out for another precision or activation. */
public record EditionCertifier(ProblemResolver resolver) {

    /**
     * A proved model is proved again. For any other, the effect of float32 is measured.
     *
     * @param network allocates the network as it is laid out again
     * @throws OutOfReachException if the error is not within the model's tolerance, with what to do instead
     */
    public Certificate certify(StoredModel model, PrecisionLowering lowered, Supplier<Network> network) {
        Optional<BuiltModel> built =
                model instanceof BuiltModel fromProblem ? Optional.of(fromProblem) : Optional.empty();
        ErrorVerdict verdict;
        if (built.isPresent()
                && model.certificate().kind() == Certificate.Kind.PROVED
                && lowered.deviations().isPresent()) {
            Task task = resolver.task(built.get(), BuildOptions.DEFAULTS);
            verdict = lowered.prove(task, built.get().proof());
            if (verdict instanceof ErrorVerdict.Certified proved) {
                return RampProof.forWritten(task.target(), proved.certificate());
            }
        } else if (lowered.precision() == Precision.FLOAT64) {
            return model.certificate();
        } else {
            List<Tolerance> tolerances = built.map(BuiltModel::tolerances).orElse(List.of());
            verdict = lowered.measured(
                    model.certificate(), tolerances, network.get(), lowered.samplePoints(model), model::predict);
        }
        if (verdict instanceof ErrorVerdict.Failed failed) {
            // Only a built model has a tolerance to miss.
            throw new OutOfReachException(
                    lowered.refusal(failed).getMessage() + advice(built.orElseThrow(), lowered.precision()));
        }
        return ((ErrorVerdict.Certified) verdict).certificate();
    }

    /** Sentences, each after a space, that say what to do instead. A build is suggested only once it has been tried. */
    private String advice(BuiltModel model, Precision precision) {
        boolean canTry = model.keepsTarget() && resolver.canRebuild(model);
        if (precision == Precision.FLOAT64) {
            return canTry
                            && advisor(model.problem().activation("relu"), BuildOptions.DEFAULTS)
                                    .builds()
                    ? " Build it with --activation relu."
                    : "";
        }
        String export = " Export it with --precision float64";
        if (!canTry) {
            return export + ".";
        }
        boolean isSampled = model.certificate().kind() == Certificate.Kind.SAMPLED;
        BuildOptions options = BuildOptions.DEFAULTS.withPrecision(precision);
        ToleranceAdvisor advisor =
                advisor(model.problem(), isSampled ? options.withCertificate(Certificate.Kind.SAMPLED) : options);
        String build = export + ", or build it with --precision float32" + (isSampled ? " --certificate sampled" : "");
        if (advisor.builds()) {
            return build + ", which leaves room for the rounding.";
        }
        return advisor.offer().isEmpty() ? export + "." : build + " and a larger epsilon." + advisor.offer();
    }

    private ToleranceAdvisor advisor(Problem problem, BuildOptions options) {
        ResolvedProblem resolved = resolver.resolve(problem, options);
        return new ToleranceAdvisor(resolved, OutputScale.of(resolved.task()), options);
    }
}
