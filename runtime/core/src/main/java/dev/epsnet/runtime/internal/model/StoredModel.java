package dev.epsnet.runtime.internal.model;

import com.google.common.base.Suppliers;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.runtime.internal.eval.FastEvaluator;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A model: its contents, the extensions that they name, and evaluators that are made when first needed. */
public abstract sealed class StoredModel implements Model permits BuiltModel, FittedModel {
    /** For each weight and neuron, while a layer's arrays are being trimmed. */
    private static final int BYTES_PER_NUMBER = 32;

    private final ModelContents contents;
    private final Backbone backbone;
    private final Activation activation;
    private final Workers workers;
    private final List<String> inputs;
    private final Supplier<FastEvaluator> evaluator;

    private final Supplier<Network> network = Suppliers.memoize(this::allocateNetwork);

    StoredModel(
            ModelContents contents, List<String> inputs, Backbone backbone, Activation activation, Workers workers) {
        this.contents = contents;
        this.inputs = inputs;
        this.backbone = backbone;
        this.activation = activation;
        this.workers = workers;
        this.evaluator = Suppliers.memoize(() -> new FastEvaluator(contents.circuit(), backbone, workers));
    }

    /** Whether the certificate covers each point. They all have the right width. */
    abstract boolean[] covers(double[][] points);

    /** A box that holds the inputs that the model is for. */
    public abstract List<Interval> inputBounds();

    /** That many of those inputs, spread among them all. */
    public abstract double[][] samplePoints(int count, SplittableRandom random);

    /** The model as this class, which every model that epsnet made is. */
    public static StoredModel from(Model model) {
        if (model instanceof StoredModel stored) {
            return stored;
        }
        throw new BadInputException("This model was neither built nor loaded by epsnet.");
    }

    /** The threads that it works with. */
    public Workers workers() {
        return workers;
    }

    public ModelContents contents() {
        return contents;
    }

    public Backbone backbone() {
        return backbone;
    }

    public Activation activation() {
        return activation;
    }

    /** Plans the literal network afresh. */
    public Backbone.Lowering lowering() {
        return backbone.lower(contents.circuit(), contents.inputRanges(), activation);
    }

    @Override
    public List<String> inputs() {
        return inputs;
    }

    @Override
    public List<String> outputs() {
        return contents.outputs();
    }

    @Override
    public double[] predict(double[] point) {
        return predict(new double[][] {point})[0];
    }

    @Override
    public double[][] predict(double[][] points) {
        return evaluator.get().evaluate(points, (from, to) -> requireWidth(points, from, to));
    }

    @Override
    public double[][] predictLiterally(double[][] points) {
        requireWidth(points, 0, points.length);
        Network literal = network();
        double[][] results = new double[points.length][];
        workers.forEach(points.length, i -> {
            results[i] = LiteralEvaluator.evaluate(literal, points[i]);
            if (!Vectors.isFinite(points[i])) {
                Arrays.fill(results[i], Double.NaN);
            }
        });
        return results;
    }

    @Override
    public boolean inDomain(double[] point) {
        return inDomain(new double[][] {point})[0];
    }

    @Override
    public boolean[] inDomain(double[][] points) {
        requireWidth(points, 0, points.length);
        return covers(points);
    }

    private void requireWidth(double[][] points, int from, int to) {
        int width = inputs.size();
        for (int i = from; i < to; i++) {
            if (points[i].length != width) {
                throw new BadInputException("Point " + i + " has " + Wording.count(points[i].length, "value", "values")
                        + ", but the model takes " + width + ": " + Wording.list(inputs) + ".");
            }
        }
    }

    @Override
    public Certificate certificate() {
        return contents.certificate();
    }

    @Override
    public NetworkSize size() {
        return contents.size();
    }

    @Override
    public Circuit circuit() {
        return contents.circuit();
    }

    @Override
    public Network network() {
        return network.get();
    }

    private Network allocateNetwork() {
        long needed = BYTES_PER_NUMBER * (size().weights() + size().neurons());
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new OutOfReachException("The literal network of " + Wording.count(size().weights())
                    + " weights needs about " + Wording.count(needed >> 20)
                    + " MB, which is more than Java has. The fast evaluator needs none of it.");
        }
        return lowering().network();
    }

    @Override
    public Recipe recipe() {
        return contents.recipe();
    }
}
