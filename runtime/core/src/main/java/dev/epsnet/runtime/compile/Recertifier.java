package dev.epsnet.runtime.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.approximators.proof.Verdict;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Extent;
import dev.epsnet.runtime.model.StoredModel;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.Kind;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Gives a model's network a certificate of its own once it is laid out for another precision or activation. */
public final class Recertifier {
    private final Resolver resolver;
    private final Catalog catalog;

    public Recertifier(Resolver resolver, Catalog catalog) {
        this.resolver = resolver;
        this.catalog = catalog;
    }

    /**
     * A proved model is proved again. For any other, the effect of float32 is measured.
     *
     * @param network allocates the recast network
     * @throws OutOfReachException if the error is not within the model's tolerance, with what to do instead
     */
    public Certificate certify(StoredModel model, Recast recast, Supplier<Network> network) {
        Verdict verdict;
        if (model.certificate().kind() == Certificate.Kind.PROVED
                && recast.deviations().isPresent()) {
            catalog.requireProvable(model.recipe());
            Construction construction = catalog.recreate(
                            Kind.CONSTRUCTION, model.recipe().construction())
                    .extension();
            verdict = recast.prove(
                    resolver.resolve(model.problem(), BuildOptions.DEFAULTS).task(), construction.proofMethod());
        } else if (recast.precision() == Precision.FLOAT64) {
            return model.certificate();
        } else {
            double[][] points = model.evidence()
                    .map(evidence -> recast.samplePoints(evidence.vicinity()))
                    .orElseGet(() -> recast.samplePoints(manifold(model)));
            verdict = recast.measured(model.certificate(), tolerances(model), network.get(), points, model::predict);
        }
        if (verdict instanceof Verdict.Failed failed) {
            throw new OutOfReachException(
                    recast.refusal(failed).getMessage() + " " + advice(model, recast.precision()));
        }
        return ((Verdict.Certified) verdict).certificate();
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
        return model.evidence().isPresent()
                ? model.contents().inputRanges()
                : Extent.of(new Domain(manifold(model))).inputs();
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
        Job job = resolver.resolve(model.problem(), options);
        Scale scale = Scale.of(job.task());
        Contest contest = new Contest(job, new Certifier(job, scale, options));
        return contest.probe(job.task()).isPresent()
                ? advice + ", which leaves room for the rounding."
                : advice + " and a larger epsilon. " + Reach.describe(job.task(), scale, contest);
    }
}
