package dev.epsnet.onnx;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.api.spi.Exporter;

/** The network for a runtime to execute, in a file whose size follows its nonzero weights. */
record RuntimeProfile(Precision precision) implements Exporter {
    @Override
    public Plan plan(Exportable source) {
        Edition edition = source.edition(precision);
        NetworkSize size = edition.size();
        OnnxFile.requireRoom(
                (double) size.weights() * (precision.bytes() + Integer.BYTES)
                        + (double) size.neurons() * precision.bytes(),
                "Build a smaller network, with a larger epsilon or with --max-weights.");
        return new Plan(edition, OnnxFile.of(source, edition, RuntimeProfile::draw));
    }

    private static void draw(OnnxGraph graph, Network network) {
        Rows rows = Rows.inOrder(graph.transpose(OnnxGraph.INPUT, 1, 0), network.inputs());
        for (Layer layer : network.layers()) {
            rows = layer instanceof SparseAffine affine
                    ? SparseProduct.apply(graph, affine, rows)
                    : rows.as(activate(graph, ((Layer.Activate) layer).activation(), rows.tensor()));
        }
        graph.transpose(rows.ordered(graph), 1, 0);
    }

    /** Not by LeakyRelu, whose slope has 32 bits and which ONNX Runtime lacks in float64. */
    private static String activate(OnnxGraph graph, Activation activation, String value) {
        double slope = activation
                .negativeSlope()
                .orElseThrow(
                        () -> new BadInputException("The model's activation does not say what form it has in an export."
                                + " Use --profile solver, which has ReLUs in its place."));
        return slope == 0
                ? graph.node("Relu", value)
                : graph.node("Max", value, graph.node("Mul", value, graph.scalar(slope)));
    }
}
