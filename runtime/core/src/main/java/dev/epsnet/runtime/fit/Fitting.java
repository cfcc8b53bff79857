package dev.epsnet.runtime.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Dimension;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.approximators.fit.Assembly;
import dev.epsnet.approximators.fit.Fitter;
import dev.epsnet.approximators.fit.LocalSource;
import dev.epsnet.approximators.fit.Regression;
import dev.epsnet.approximators.fit.Source;
import dev.epsnet.manifolds.cloud.DimensionEstimator;
import dev.epsnet.manifolds.cloud.Vicinity;
import dev.epsnet.runtime.model.Contents;
import dev.epsnet.runtime.model.Evidence;
import dev.epsnet.runtime.model.StoredModel;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.Chosen;
import dev.epsnet.runtime.plugin.Kind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** Turns a data set into a model: fits it, lays the result out as a network, and keeps that within its limit. */
public final class Fitting {
    private static final String BACKBONE = "deep-relu";
    private static final String ACTIVATION = "relu";

    /** A fit can only estimate its weights. If the count is over the limit, it aims this much lower than in proportion. */
    private static final double UNDERSHOOT = 0.93;

    private static final int ATTEMPTS = 6;

    private final Catalog catalog;
    private final Workers workers;
    private final Progress progress;

    public Fitting(Catalog catalog, Workers workers, Progress progress) {
        this.catalog = catalog;
        this.workers = workers;
        this.progress = progress;
    }

    public Model fit(Dataset data, FitOptions options) {
        return fit(new LocalSource(data, workers), options, Spec.EMPTY);
    }

    /**
     * Fits rows wherever they lie.
     *
     * @param details what the model should record of how they were used
     */
    public Model fit(Source data, FitOptions options, Spec details) {
        Fitter fitter = new Fitter(data, options, workers, progress);
        long limit = options.maxWeights().orElse(Long.MAX_VALUE);
        OptionalDouble aim = options.maxWeights().stream().asDoubleStream().findFirst();
        Vicinity vicinity = data.vicinity();
        List<Interval> ranges = data.ranges();
        long smallest = Long.MAX_VALUE;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Fitter.Result result = fitter.fit(aim);
            Model model = model(
                    result.regressions(),
                    data.outputs(),
                    ranges,
                    new Evidence(data.inputs(), result.training(), vicinity),
                    details);
            long weights = model.size().weights();
            if (weights <= limit) {
                return model;
            }
            smallest = Math.min(smallest, weights);
            aim = OptionalDouble.of(aim.orElseThrow() * Math.pow(UNDERSHOOT, 1 << attempt) * limit / weights);
        }
        throw new OutOfReachException("No fit stays within " + Wording.count(limit, "weight", "weights")
                + ". The smallest that was found has " + Wording.count(smallest) + ".");
    }

    private Model model(
            List<Regression> regressions,
            List<String> outputs,
            List<Interval> ranges,
            Evidence evidence,
            Spec details) {
        Chosen<Backbone> backbone = catalog.create(Kind.BACKBONE, BACKBONE, Spec.EMPTY, Map.of());
        Chosen<Activation> activation = catalog.create(Kind.ACTIVATION, ACTIVATION, Spec.EMPTY, Map.of());
        Circuit circuit = Assembly.circuit(regressions, ranges);
        Recipe recipe = new Recipe(
                builtIn("data"), builtIn("fit"), backbone.choice(), activation.choice(), Optional.empty(), details);
        NetworkSize size = backbone.extension()
                .lower(circuit, ranges, activation.extension())
                .size();
        return new StoredModel(
                new Contents(Problem.from(Spec.EMPTY), outputs, recipe, circuit, ranges, size, evidence.certificate()),
                evidence,
                backbone.extension(),
                activation.extension(),
                workers);
    }

    /** See {@link DimensionEstimator}. Unless told, it standardises the columns if they seem to mix units. */
    public Dimension dimension(double[][] points, Optional<Boolean> standardises) {
        return DimensionEstimator.estimate(
                points, standardises.orElseGet(() -> DimensionEstimator.mixesUnits(points)), workers);
    }

    private static Recipe.Choice builtIn(String name) {
        String version = Objects.requireNonNullElse(Fitting.class.getPackage().getImplementationVersion(), "unknown");
        return new Recipe.Choice(name, "core", version, Spec.EMPTY);
    }
}
