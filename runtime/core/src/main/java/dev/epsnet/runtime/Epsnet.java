package dev.epsnet.runtime;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.Dimension;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Export;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Verification;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.internal.RuntimeModule;
import dev.epsnet.runtime.internal.compile.ModelCompiler;
import dev.epsnet.runtime.internal.compile.ModelVerifier;
import dev.epsnet.runtime.internal.compile.ProblemResolver;
import dev.epsnet.runtime.internal.export.ModelExporter;
import dev.epsnet.runtime.internal.fit.ModelFitter;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.model.ModelFile;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.PluginLoader;
import dev.epsnet.runtime.plugin.Extension;
import dev.epsnet.runtime.table.DatasetReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * Builds, fits, saves, loads and verifies models. An instance is safe to share between threads, and needs no closing.
 *
 * <pre>{@code
 * Epsnet epsnet = Epsnet.create();
 * Model model = epsnet.build(Problem.on(Manifolds.sphere(2)).target("x1*x2 + exp(x3)").epsilon(1e-6));
 * double[][] values = model.predict(points);
 * }</pre>
 *
 * <p>Its methods refuse with {@link BadInputException} or {@link OutOfReachException}, whose messages are written for
 * the user.
 */
public final class Epsnet {
    private final RuntimeModule wiring;

    private Epsnet(RuntimeModule wiring) {
        this.wiring = wiring;
    }

    /** One of the parts behind this instance, for epsnet's own modules. They are internal, and change without notice. */
    public <T> T service(Class<T> type) {
        return wiring.service(type);
    }

    /** An instance with the plugins on the class path, which uses all cores. */
    public static Epsnet create() {
        return builder().create();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The problem in a JSON file. */
    public static Problem readProblem(Path file) {
        return Problem.from(Json.read(file));
    }

    /** A network within the problem's tolerance, with the strongest certificate that can be given. */
    public Model build(Problem problem) {
        return build(problem, BuildOptions.DEFAULTS);
    }

    public Model build(Problem problem, BuildOptions options) {
        return service(ModelCompiler.class).compile(problem, options);
    }

    /**
     * How large the problem's network would be. The papers' constructions know that without working out a single
     * coefficient, whatever the limit on weights. The others search for their networks, so for them it costs a build.
     */
    public DryRun dryRun(Problem problem, BuildOptions options) {
        return service(ModelCompiler.class).dryRun(problem, options);
    }

    /**
     * Puts another target into a model's architecture: only weights change, and the certificate is made afresh.
     *
     * <pre>{@code
     * Model other = epsnet.retarget(model, problem -> problem.target("cos(x*y)/4"));
     * }</pre>
     *
     * @param target adds the new target to the model's problem, which comes without one
     * @throws BadInputException if the target is outside the model's class and norm, or needs other wiring
     */
    public Model retarget(Model model, UnaryOperator<Problem> target) {
        return service(ModelCompiler.class).retarget(model, target);
    }

    /** A network that predicts the data's targets, with a statistical certificate. {@link DatasetReader} reads files. */
    public Model fit(Dataset data) {
        return fit(data, FitOptions.DEFAULTS);
    }

    public Model fit(Dataset data, FitOptions options) {
        return service(ModelFitter.class).fit(data, options);
    }

    /** The intrinsic dimension of the data's inputs, which are standardised if they seem to be in different units. */
    public Dimension dimension(Dataset data) {
        return service(ModelFitter.class).dimension(data.points(), Optional.empty());
    }

    public Dimension dimension(Dataset data, boolean standardise) {
        return service(ModelFitter.class).dimension(data.points(), Optional.of(standardise));
    }

    /**
     * The network for arithmetic that you write yourself, with a {@link CircuitBuilder}. It comes with no certificate.
     *
     * @param inputRanges where the inputs will lie
     * @param backbone its name, and any first option after a colon
     */
    public Realisation realise(Circuit circuit, List<Interval> inputRanges, String backbone) {
        Backbone.Lowering lowering = service(ProblemResolver.class).lower(circuit, inputRanges, backbone);
        return new Realisation(lowering.network(), lowering.size(), lowering.details());
    }

    /** Writes the model to a file, whole or not at all. */
    public void save(Model model, Path file) {
        service(ModelFile.class).write(StoredModel.from(model), file);
    }

    public Model load(Path file) {
        return service(ModelFile.class).read(file);
    }

    /** Writes the network for other tools, in the format that the file's extension names. ONNX needs epsnet-onnx. */
    public Export export(Model model, Path file) {
        return export(model, file, ExportOptions.DEFAULTS);
    }

    public Export export(Model model, Path file, ExportOptions options) {
        return service(ModelExporter.class).export(StoredModel.from(model), file, options);
    }

    /**
     * Establishes the model's certificate afresh, trusting none of what it states, and runs its literal network on
     * sample points.
     *
     * @throws OutOfReachException if anything that the model states does not hold up
     */
    public Verification verify(Model model) {
        return service(ModelVerifier.class).verify(StoredModel.from(model));
    }

    /**
     * Random points of the problem's manifold, with the target's values. Its tolerance is not needed.
     *
     * @param noise the standard deviation of Gaussian noise in the values, which leaves the points as they are
     */
    public Samples sample(Problem problem, long seed, double noise) {
        TargetFunction function = service(ProblemResolver.class).function(problem);
        Manifold manifold = function.domain().manifold();
        SplittableRandom ofPoints = new SplittableRandom(seed);
        SplittableRandom ofNoise = ofPoints.split();
        Stream<double[]> rows = function.domain()
                .randomSites(ofPoints)
                .map(function::at)
                .map(sample -> MathArrays.concatenate(
                        ProbePoint.random(function.domain(), sample.site(), ofPoints)
                                .inputs(manifold, sample.coordinates()),
                        Arrays.stream(sample.values())
                                .map(value -> value + noise * ofNoise.nextGaussian())
                                .toArray()));
        return new Samples(manifold.inputs(), function.target().outputs(), rows);
    }

    /** Every extension that is installed. */
    public List<Extension> extensions() {
        return service(ExtensionCatalog.class).all();
    }

    /**
     * Points with their values.
     *
     * @param rows an endless stream, in which each row lists the inputs and then the outputs
     */
    public record Samples(List<String> inputs, List<String> outputs, Stream<double[]> rows) {}

    /** Sets up an {@link Epsnet}. */
    public static final class Builder {
        private final List<Plugin> plugins = new ArrayList<>();
        private int threads = Runtime.getRuntime().availableProcessors();
        private Progress progress = Progress.NONE;

        private Builder() {}

        /** Sets the most threads that work at once. Results do not depend on it. */
        public Builder threads(int count) {
            if (count < 1) {
                throw new BadInputException("The number of threads must be at least 1, not " + count + ".");
            }
            threads = count;
            return this;
        }

        public Builder plugin(Plugin plugin) {
            plugins.add(plugin);
            return this;
        }

        /** Adds the plugins of every jar in the folder. */
        public Builder plugins(Path folder) {
            plugins.addAll(PluginLoader.fromFolder(folder));
            return this;
        }

        public Builder progress(Progress listener) {
            progress = listener;
            return this;
        }

        public Epsnet create() {
            return new Epsnet(new RuntimeModule(plugins, threads, progress));
        }
    }
}
