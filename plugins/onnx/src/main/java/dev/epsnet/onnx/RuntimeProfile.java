package dev.epsnet.onnx;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.api.spi.Exporter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The network for a runtime to execute, in a file whose size follows its nonzero weights. */
record RuntimeProfile(Precision precision) implements Exporter {
    @Override
    public Plan plan(Exportable source) {
        Edition edition = source.edition(precision);
        OnnxFile.requireRoom(
                (double) edition.size().weights() * (precision.bytes() + Integer.BYTES),
                "Make a smaller network, with a larger epsilon or with --max-weights.");
        return new Plan(edition, OnnxFile.of(source, edition, RuntimeProfile::draw));
    }

    private static void draw(OnnxGraph graph, Network network) {
        TokenMatrices values = new TokenMatrices(
                graph, 1, NeuronMatrix.inOrder(graph.transpose(OnnxGraph.INPUT, 1, 0), network.inputs()));
        for (Layer layer : network.layers()) {
            if (layer instanceof Attention attention) {
                values = AttentionWriter.apply(graph, attention, values.split(attention.tokens()));
            } else if (layer instanceof Layer.FeedForward block) {
                values = feedForward(graph, block.layers(), values.split(block.tokens()));
            } else {
                values = plain(graph, layer, values.split(1));
            }
        }
        graph.transpose(values.split(1).whole().ordered(graph), 1, 0);
    }

    /** Rows that the last layer leaves at zero are not computed, since most of a wide token's are. */
    private static TokenMatrices feedForward(OnnxGraph graph, List<Layer> layers, TokenMatrices tokens) {
        TokenMatrices hidden = tokens;
        for (Layer layer : layers.subList(0, layers.size() - 1)) {
            hidden = plain(graph, layer, hidden);
        }
        Layer last = layers.get(layers.size() - 1);
        if (last instanceof SparseAffine affine) {
            List<Integer> changed = IntStream.range(0, affine.rows())
                    .filter(row -> affine.end(row) > affine.start(row) || affine.bias(row) != 0)
                    .boxed()
                    .toList();
            return changed.isEmpty() ? tokens : tokens.plus(changed, hidden.map(SparseMaps.rows(affine, changed)));
        }
        return tokens.plus(
                IntStream.range(0, tokens.width()).boxed().toList(),
                plain(graph, last, hidden).whole());
    }

    /** An affine layer or an activation, applied to each token. */
    private static TokenMatrices plain(OnnxGraph graph, Layer layer, TokenMatrices values) {
        if (layer instanceof SparseAffine affine) {
            return new TokenMatrices(graph, values.tokens(), values.map(affine));
        }
        NeuronMatrix rows = values.whole();
        return new TokenMatrices(
                graph, values.tokens(), rows.as(activate(graph, ((Layer.Activate) layer).activation(), rows)));
    }

    /** Not by LeakyRelu, whose slope has 32 bits and which ONNX Runtime lacks in float64. */
    private static String activate(OnnxGraph graph, Activation activation, NeuronMatrix rows) {
        double slope = activation
                .negativeSlope()
                .orElseThrow(
                        () -> new BadInputException("The model's activation does not say what form it has in an export."
                                + " Use --profile solver, which has ReLUs in its place."));
        if (slope == 0) {
            return graph.node("Relu", rows.tensor());
        }
        double[] slopes = new double[rows.positions().length];
        Arrays.fill(slopes, slope);
        return graph.node("Max", rows.tensor(), graph.rowwise("Mul", rows.tensor(), slopes));
    }
}
