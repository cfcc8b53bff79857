package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.number.Precision;
import dev.epsnet.proof.ErrorVerdict;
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
            verdict = lowered.prove(
                    resolver.task(built.get(), BuildOptions.DEFAULTS),
                    built.get().proof());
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
                    lowered.refusal(failed).getMessage() + " " + advice(built.orElseThrow(), lowered.precision()));
        }
        return ((ErrorVerdict.Certified) verdict).certificate();
    }

    /** What to build instead, found by drafting for float32. */
    private String advice(BuiltModel model, Precision precision) {
        if (precision == Precision.FLOAT64) {
            return "Build it with --activation relu.";
        }
        String advice = "Export it with --precision float64, or build it with --precision float32";
        if (!model.keepsTarget() || !resolver.canRebuild(model)) {
            return advice + ", and perhaps a larger epsilon.";
        }

        BuildOptions options = BuildOptions.DEFAULTS.withPrecision(precision);
        ResolvedProblem resolved = resolver.resolve(model.problem(), options);
        OutputScale scale = OutputScale.of(resolved.task());
        ConstructionSelector selector =
                new ConstructionSelector(resolved, new NetworkCertifier(resolved, scale, options));
        return selector.probe(resolved.task()).isPresent()
                ? advice + ", which leaves room for the rounding."
                : advice + " and a larger epsilon. " + ToleranceAdvisor.describe(resolved.task(), scale, selector);
    }
}
