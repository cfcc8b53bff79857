package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Verification;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.sampled.SampledCheck;
import dev.epsnet.constructions.sampled.WorstPointSearch;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.proof.CompletedProof;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.proof.ramps.RampProof;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.runtime.internal.model.FittedModel;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.model.TrainingRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Checks a model from its own contents alone. */
public record ModelVerifier(ProblemResolver resolver) {
    private static final PointBudget BUDGET = new PointBudget(200_000_000, 16, 2_000);

    /** A seed that no build uses by default, so that the points are fresh. */
    private static final long SEED = 0x5EED_5EED;

    /** Math functions may differ in the last place between machines, which shows in the bound of a very small tolerance. */
    private static final double BETWEEN_MACHINES = 1.0001;

    /** Rounding alone parts the two evaluators by less than this fraction of the values. */
    private static final double BETWEEN_EVALUATORS = 1e-6;

    public Verification verify(StoredModel model) {
        return model instanceof BuiltModel built ? verifyBuilt(built) : verifyFitted((FittedModel) model);
    }

    private Verification verifyBuilt(BuiltModel model) {
        if (!model.keepsTarget()) {
            throw new BadInputException(
                    "The model's target was code, which a model does not keep, so there is nothing to verify it against.");
        }
        Task task = resolver.task(model, BuildOptions.DEFAULTS.withSeed(SEED));
        Backbone.Lowering lowering = model.lowering();
        require(task.target().outputs().equals(model.outputs()), "its outputs are not those of its problem");
        requireStatedSize(model, lowering);
        boolean proved = model.certificate().kind() == Certificate.Kind.PROVED;
        Certificate certificate = proved ? prove(model, task, lowering) : search(model, task);
        require(certificate.bands().equals(model.certificate().bands()), "it does not state the bands that it has");
        int points = BUDGET.points(model.size().weights() + 1);
        List<Site> sites = new ManifoldDomain(task.manifold()).spreadSites(points, new SplittableRandom(SEED));
        double[] errors = task.target().ramped().isPresent()
                ? errorsOutsideBands(model, task, sites)
                : WorstPointSearch.errorsAt(task, model::predictLiterally, sites);
        for (int output = 0; output < errors.length; output++) {
            double allowed = proved
                    ? certificate.bounds().get(output).value()
                    : model.tolerances().get(output).amount();
            require(errors[output] <= allowed, "its literal network errs by " + Wording.number(errors[output], 3));
        }
        return new Verification(certificate, Arrays.stream(errors).boxed().toList(), sites.size());
    }

    /** The literal network's largest errors from the formulas as they were written. */
    private static double[] errorsOutsideBands(BuiltModel model, Task task, List<Site> sites) {
        TargetFunction function = new TargetFunction(task);
        SplittableRandom random = new SplittableRandom(SEED);
        List<TargetSample> samples =
                sites.stream().filter(function::covers).map(function::asWritten).toList();
        double[][] values = model.predictLiterally(samples.stream()
                .map(sample -> ProbePoint.searching(function.domain(), sample.site(), random)
                        .inputs(task.manifold(), sample.coordinates()))
                .toArray(double[][]::new));
        double[] errors = new double[task.outputs()];
        for (int point = 0; point < values.length; point++) {
            for (int output = 0; output < errors.length; output++) {
                double truth = samples.get(point).values()[output];
                double unit = task.tolerances().get(output).unit(truth);
                errors[output] = Math.max(errors[output], Math.abs(values[point][output] - truth) / unit);
            }
        }
        return errors;
    }

    /** The data is not kept, so this checks the model against its own record, and its two evaluators against each other. */
    private static Verification verifyFitted(FittedModel model) {
        TrainingRecord trainingRecord = model.trainingRecord();
        requireStatedSize(model, model.lowering());
        Certificate certificate = trainingRecord.certificate();
        require(
                certificate.kind() == model.certificate().kind()
                        && certificate.bounds().equals(model.certificate().bounds()),
                "its certificate is not the one that its held-out errors give");
        double[][] points = trainingRecord.vicinity().landmarks(BUDGET.least());
        double[][] literal = model.predictLiterally(points);
        double[][] fast = model.predict(points);
        List<Double> gaps = new ArrayList<>();
        for (int output = 0; output < model.outputs().size(); output++) {
            double gap = 0;
            double size = trainingRecord.training().scores().get(output).constant();
            for (int point = 0; point < points.length; point++) {
                gap = Math.max(gap, Math.abs(literal[point][output] - fast[point][output]));
                size = Math.max(size, Math.abs(fast[point][output]));
            }
            require(
                    gap <= BETWEEN_EVALUATORS * size,
                    "its literal network is " + Wording.number(gap, 3) + " from its predictions");
            gaps.add(gap);
        }
        return new Verification(certificate, gaps, points.length);
    }

    private static void requireStatedSize(StoredModel model, Backbone.Lowering lowering) {
        require(
                lowering.size().weights() == model.size().weights(),
                "its network does not have the size that it states");
    }

    private static Certificate prove(BuiltModel model, Task task, Backbone.Lowering lowering) {

        Certificate stated = model.certificate();
        ErrorVerdict verdict =
                NetworkCertifier.prove(task, model.circuit(), model.contents().inputRanges(), lowering, model.proof());
        Certificate proved = ((CompletedProof) certified(verdict))
                .at(stated.distance())
                .map(proof -> RampProof.forWritten(task.target(), proof.certificate()))
                .orElseThrow(() -> refusal("it claims to cover inputs farther off than can be proved"));
        for (int output = 0; output < task.outputs(); output++) {
            Certificate.Bound claim = stated.bounds().get(output);
            Certificate.Bound fact = proved.bounds().get(output);
            require(
                    claim.relative() == fact.relative() && fact.value() <= BETWEEN_MACHINES * claim.value(),
                    "it states a bound of " + Wording.number(claim.value()) + ", but only "
                            + Wording.number(fact.value()) + " can be proved");
        }
        return proved;
    }

    private static Certificate search(StoredModel model, Task task) {
        SampledCheck check = new SampledCheck(task, model.circuit(), model::predict, List.of());
        check.counterexample(model.certificate()).ifPresent(site -> {
            throw refusal("its error passes what it states near " + new ManifoldDomain(task.manifold()).describe(site));
        });
        return RampProof.forWritten(task.target(), certified(check.certify(1)).certificate());
    }

    private static ErrorVerdict.Certified certified(ErrorVerdict verdict) {
        if (verdict instanceof ErrorVerdict.Failed failed) {
            throw refusal(failed.reason());
        }
        return (ErrorVerdict.Certified) verdict;
    }

    private static void require(boolean holds, String failure) {
        if (!holds) {
            throw refusal(failure);
        }
    }

    private static OutOfReachException refusal(String reason) {
        return new OutOfReachException("The model does not verify: " + reason + ".");
    }
}
