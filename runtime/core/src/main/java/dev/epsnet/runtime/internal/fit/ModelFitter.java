package dev.epsnet.runtime.internal.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Dimension;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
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
import dev.epsnet.fit.CircuitAssembly;
import dev.epsnet.fit.FitSource;
import dev.epsnet.fit.LocalFitSource;
import dev.epsnet.fit.TableFitter;
import dev.epsnet.fit.TargetRegression;
import dev.epsnet.manifolds.cloud.DataVicinity;
import dev.epsnet.manifolds.cloud.DimensionEstimator;
import dev.epsnet.runtime.internal.model.FittedModel;
import dev.epsnet.runtime.internal.model.ModelContents;
import dev.epsnet.runtime.internal.model.TrainingRecord;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** Turns a data set into a model: fits it, lays the result out as a network, and keeps that within its limit. */
public record ModelFitter(ExtensionCatalog catalog, Workers workers, Progress progress) {
    private static final String BACKBONE = "deep-relu";
    private static final String ACTIVATION = "relu";

    /** A fit can only estimate its weights. If the count is over the limit, it aims this much lower than in proportion. */
    private static final double UNDERSHOOT = 0.93;

    private static final int ATTEMPTS = 6;

    public Model fit(Dataset data, FitOptions options) {
        return fit(new LocalFitSource(data, workers), options, Spec.EMPTY);
    }

    /**
     * Fits rows wherever they lie.
     *
     * @param details what the model should record of how they were used
     */
    public Model fit(FitSource data, FitOptions options, Spec details) {
        TableFitter fitter = new TableFitter(data, options, workers, progress);
        long limit = options.maxWeights().orElse(Long.MAX_VALUE);
        OptionalDouble aim = options.maxWeights().stream().asDoubleStream().findFirst();
        DataVicinity vicinity = data.vicinity();
        List<Interval> ranges = data.ranges();
        long smallest = Long.MAX_VALUE;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            TableFitter.FitResult result = fitter.fit(aim);
            Model model = model(
                    result.regressions(),
                    data.outputs(),
                    ranges,
                    new TrainingRecord(data.inputs(), result.training(), vicinity),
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
            List<TargetRegression> regressions,
            List<String> outputs,
            List<Interval> ranges,
            TrainingRecord trainingRecord,
            Spec details) {
        ChosenExtension<Backbone> backbone = catalog.create(ExtensionKind.BACKBONE, BACKBONE, Spec.EMPTY);
        ChosenExtension<Activation> activation = catalog.create(ExtensionKind.ACTIVATION, ACTIVATION, Spec.EMPTY);
        Circuit circuit = CircuitAssembly.circuit(regressions, ranges);
        Recipe recipe = new Recipe(
                builtIn("data"), builtIn("fit"), backbone.choice(), activation.choice(), Optional.empty(), details);
        NetworkSize size = backbone.extension()
                .lower(circuit, ranges, activation.extension())
                .size();
        ModelContents contents =
                new ModelContents(outputs, recipe, circuit, ranges, size, trainingRecord.certificate());
        return new FittedModel(contents, trainingRecord, backbone.extension(), activation.extension(), workers);
    }

    /** See {@link DimensionEstimator}. Unless told, it standardises the columns if they seem to mix units. */
    public Dimension dimension(double[][] points, Optional<Boolean> standardises) {
        return DimensionEstimator.estimate(
                points, standardises.orElseGet(() -> DimensionEstimator.mixesUnits(points)), workers);
    }

    private static Recipe.Choice builtIn(String name) {
        String version =
                Objects.requireNonNullElse(ModelFitter.class.getPackage().getImplementationVersion(), "unknown");
        return new Recipe.Choice(name, "core", version, Spec.EMPTY);
    }
}
