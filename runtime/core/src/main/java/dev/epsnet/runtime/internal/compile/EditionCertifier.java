package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Gives a model's network a certificate of its own once it is laid out for another precision or activation. */
public final class EditionCertifier {
    private final ProblemResolver resolver;
    private final ExtensionCatalog catalog;

    public EditionCertifier(ProblemResolver resolver, ExtensionCatalog catalog) {
        this.resolver = resolver;
        this.catalog = catalog;
    }

    /**
     * A proved model is proved again. For any other, the effect of float32 is measured.
     *
     * @param network allocates the network as it is laid out again
     * @throws OutOfReachException if the error is not within the model's tolerance, with what to do instead
     */
    public Certificate certify(StoredModel model, PrecisionLowering lowered, Supplier<Network> network) {
        ErrorVerdict verdict;
        if (model.certificate().kind() == Certificate.Kind.PROVED
                && lowered.deviations().isPresent()) {
            catalog.requireProvable(model.recipe());

            verdict = lowered.prove(
                    resolver.resolve(model.problem(), BuildOptions.DEFAULTS).task(),
                    model.contents().proof());
        } else if (lowered.precision() == Precision.FLOAT64) {
            return model.certificate();
        } else {
            double[][] points = model.trainingRecord()
                    .map(trainingRecord -> lowered.samplePoints(trainingRecord.vicinity()))
                    .orElseGet(() -> lowered.samplePoints(manifold(model)));
            verdict = lowered.measured(model.certificate(), tolerances(model), network.get(), points, model::predict);
        }
        if (verdict instanceof ErrorVerdict.Failed failed) {
            throw new OutOfReachException(
                    lowered.refusal(failed).getMessage() + " " + advice(model, lowered.precision()));
        }
        return ((ErrorVerdict.Certified) verdict).certificate();
    }

    /** None for a model that was fitted. A target that was code left only its outputs' names. */
    private static List<Tolerance> tolerances(StoredModel model) {
        return model.problem().spec().find("epsilon").isEmpty()
                ? List.of()
                : model.problem()
                        .targets(model.outputs(), UnaryOperator.identity())
                        .tolerances();
    }

    /** A box that holds the model's domain, or the data to which it was fitted. */
    public List<Interval> inputBounds(StoredModel model) {
        return model.trainingRecord().isPresent()
                ? model.contents().inputRanges()
                : ManifoldExtent.of(new ManifoldDomain(manifold(model))).inputs();
    }

    private Manifold manifold(StoredModel model) {
        Problem problem = model.problem();
        return catalog.manifold(problem.spec().get("manifold"), problem.definitions())
                .extension();
    }

    /** What to build instead, found by drafting for float32. */
    private String advice(StoredModel model, Precision precision) {
        if (precision == Precision.FLOAT64) {
            return "Build it with --activation relu.";
        }
        String advice = "Export it with --precision float64, or build it with --precision float32";
        if (model.problem().spec().find("target").isEmpty()) {
            return advice + ", and perhaps a larger epsilon.";
        }
        catalog.requireProvable(model.recipe());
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
