package dev.epsnet.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import ai.onnxruntime.OrtException;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A plugin's backbone may use the layers in ways that no built-in does, so these networks are random. */
class LayerExportTest {
    private static final int TOKENS = 3;
    private static final int WIDTH = 4;
    private static final ExtensionCatalog CATALOG = Epsnet.create().service(ExtensionCatalog.class);
    private static final Layer LEAKY = leaky(0.01);

    /** It lends the networks its two inputs, its one output and its description. */
    private static final Model MODEL =
            Epsnet.create().build(Problem.on(Manifolds.sphere(1)).target("x1").epsilon(1));

    @Property(tries = 60, seed = "7")
    void onnxRuntimeAgreesWithTheLiteralPass(@ForAll long seed) throws IOException, OrtException {
        SplittableRandom random = new SplittableRandom(seed);
        List<Layer> layers = new ArrayList<>(List.of(map(WIDTH * TOKENS, 2, random)));
        Stream.generate(() -> layer(random)).limit(4).forEach(layers::add);
        layers.add(map(1, WIDTH * TOKENS, random));
        Network network = new Network(2, layers);
        double[][] points = Stream.generate(() -> random.doubles(2, -1, 1).toArray())
                .limit(5)
                .toArray(double[][]::new);

        double[][] values = run(network, points);
        for (int i = 0; i < points.length; i++) {
            double expected = LiteralEvaluator.evaluate(network, points[i])[0];
            assertThat(values[i][0]).isCloseTo(expected, within(1e-10 * (1 + Math.abs(expected))));
        }
    }

    /** The numbers are 0, 1 or infinite in float32, and each is alone in its layer. */
    @ParameterizedTest
    @CsvSource({
        "1e-50, -3e-50, 0.5",
        "1e-300, -3e-300, 0.1",
        "1e50, -3e50, 0.1",
        "1.00000001, -3, 0.1",
        "1, -3, 0.99999999",
        "1, -3, 1e-50"
    })
    void aLoneNeuronKeepsItsWeightBiasAndSlope(double weight, double bias, double slope)
            throws IOException, OrtException {
        Network network = new Network(2, List.of(neuron(weight, bias), leaky(slope), neuron(1, 0)));
        assertThat(run(network, new double[][] {{1, 0}})[0][0])
                .isCloseTo(slope * (weight + bias), withinPercentage(1e-12));
    }

    @ParameterizedTest
    @EnumSource(Attention.Weighting.class)
    void aMaskHoldsAgainstAnyScore(Attention.Weighting weighting) throws IOException, OrtException {
        Attention.Memory memory = new Attention.Memory(List.of(new double[] {1, 1e40}));
        SparseAffine same = neuron(1, 0);
        Attention attention = new Attention(
                1,
                weighting,
                Optional.of(memory),
                new Attention.Mask(List.of(0), List.of(0, 1)),
                List.of(new Attention.Head(same, same, same, List.of(0), Optional.empty())));
        assertThat(run(new Network(2, List.of(same, attention, same)), new double[][] {{1, 0}})[0])
                .containsExactly(2);
    }

    /** The outputs of the network's file, which must also take a batch of no points. */
    private static double[][] run(Network network, double[][] points) throws IOException, OrtException {
        Path file = Files.createTempFile("layers", ".onnx");
        try {
            try (OutputStream out = Files.newOutputStream(file)) {
                CATALOG.create(ExtensionKind.EXPORTER, "onnx", Spec.EMPTY, Map.of())
                        .extension()
                        .plan(new GivenNetwork(network))
                        .contents()
                        .writeTo(out);
            }
            assertThat(OnnxRunner.shapeForNoPoints(file)).containsExactly(0, 1);
            return OnnxRunner.run(file, points);
        } finally {
            Files.delete(file);
        }
    }

    private static Layer leaky(double slope) {
        return new Layer.Activate(
                CATALOG.create(ExtensionKind.ACTIVATION, "leaky-relu", Spec.of(Map.of("slope", slope)), Map.of())
                        .extension());
    }

    private static SparseAffine neuron(double weight, double bias) {
        SparseAffine.Builder map = new SparseAffine.Builder();
        map.add(0, weight);
        map.endRow(bias);
        return map.build();
    }

    private static Layer layer(SplittableRandom random) {
        return switch (random.nextInt(7)) {
            case 0 -> LEAKY;
            case 1 -> new Layer.FeedForward(TOKENS, List.of(map(5, WIDTH, random), LEAKY, map(WIDTH, 5, random)));
            case 2 -> new Layer.FeedForward(TOKENS, List.of(LEAKY, map(WIDTH, WIDTH, random), LEAKY));
            default -> attention(random);
        };
    }

    private static Attention attention(SplittableRandom random) {
        Attention.Weighting weighting = random.nextBoolean() ? Attention.Weighting.RELU : Attention.Weighting.SOFTMAX;
        Optional<Attention.Memory> memory = Optional.of(new Attention.Memory(
                        Stream.generate(() -> random.doubles(TOKENS, -1, 1).toArray())
                                .limit(WIDTH)
                                .toList()))
                .filter(offered -> random.nextInt(3) == 0);
        Attention.Mask mask = List.of(
                        Attention.Mask.NONE,
                        new Attention.Mask(List.of(0, 1, 2), List.of(0, 1, 2)),
                        new Attention.Mask(List.of(0, 1, 1), List.of(1, 0, 1)))
                .get(random.nextInt(3));
        boolean mayLink = weighting == Attention.Weighting.RELU && memory.isEmpty();
        List<Attention.Head> heads = Stream.generate(() -> new Attention.Head(
                        map(2, WIDTH, random),
                        map(2, WIDTH, random),
                        map(3, WIDTH, random),
                        random.ints(3, 0, WIDTH).boxed().toList(),
                        Optional.of(new Attention.Link(random.nextInt(TOKENS), random.nextInt(TOKENS)))
                                .filter(offered -> mayLink && random.nextBoolean())))
                .limit(random.nextInt(4))
                .toList();
        return new Attention(TOKENS, weighting, memory, mask, heads);
    }

    /** Some rows are empty, and some read a column twice. */
    private static SparseAffine map(int rows, int columns, SplittableRandom random) {
        SparseAffine.Builder map = new SparseAffine.Builder();
        for (int row = 0; row < rows; row++) {
            random.ints(rows == 1 ? columns : random.nextInt(6), 0, columns)
                    .forEach(column -> map.add(column, random.nextDouble(-0.7, 0.7)));
            map.endRow(random.nextBoolean() ? 0 : random.nextDouble(-1, 1));
        }
        return map.build();
    }

    private record GivenNetwork(Network network) implements Exportable, Edition {
        @Override
        public Model model() {
            return MODEL;
        }

        @Override
        public Edition edition(Precision precision) {
            return this;
        }

        @Override
        public String json(Object tree) {
            return Json.format(tree);
        }

        @Override
        public Precision precision() {
            return Precision.FLOAT64;
        }

        @Override
        public NetworkSize size() {
            return MODEL.size();
        }

        @Override
        public Certificate certificate() {
            return MODEL.certificate();
        }

        @Override
        public Map<String, Object> description() {
            return ModelMetadata.of(MODEL);
        }

        @Override
        public Optional<List<Long>> widths() {
            return Optional.empty();
        }

        @Override
        public List<Interval> inputBounds() {
            throw new AssertionError("only solvers need bounds");
        }

        @Override
        public List<List<Interval>> neuronBounds() {
            throw new AssertionError("only solvers need bounds");
        }

        @Override
        public Edition reluEdition(Precision precision) {
            throw new AssertionError("the runtime profile keeps the activation");
        }
    }
}
