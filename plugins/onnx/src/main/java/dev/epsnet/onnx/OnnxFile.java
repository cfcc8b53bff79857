package dev.epsnet.onnx;

import static java.util.Objects.requireNonNull;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.api.spi.Exporter;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What the files of both profiles share: versions, metadata and the limit on size. */
final class OnnxFile {
    /** Those of ONNX 1.8, which is old enough for every consumer and has float64 for every operator that is needed. */
    private static final int IR_VERSION = 7;

    private static final int OPERATOR_SET = 13;

    /** A protocol buffer holds under 2 GiB. The rest is left for nodes and metadata. */
    private static final long MAX_CONSTANT_BYTES = 2_000_000_000;

    private static final List<String> METADATA = List.of("inputs", "outputs", "certificate", "problem");

    private OnnxFile() {}

    /** Refuses constants that neither a file nor the memory could hold, with a sentence on what to do instead. */
    static void requireRoom(double bytes, String advice) {
        long memory = Runtime.getRuntime().maxMemory();
        if (bytes > MAX_CONSTANT_BYTES) {
            throw new OutOfReachException("The file would take about " + megabytes(bytes) + ", and ONNX holds at most "
                    + megabytes(MAX_CONSTANT_BYTES) + ". " + advice);
        }
        if (bytes > 0.5 * (double) memory) {
            throw new OutOfReachException(
                    "The file would take about " + megabytes(bytes) + ", which is too much of the "
                            + megabytes((double) memory) + " that Java has. Raise that, as in JAVA_OPTS=-Xmx8g.");
        }
    }

    /** The file of the graph that {@code layers} draws from the edition's network. */
    static Exporter.Contents of(Exportable source, Edition edition, BiConsumer<OnnxGraph, Network> layers) {
        return out -> {
            Model model = source.model();
            OnnxGraph graph = new OnnxGraph(edition.precision());
            layers.accept(graph, edition.network());
            ModelProto.Builder file = ModelProto.newBuilder()
                    .setIrVersion(IR_VERSION)
                    .addOpsetImport(
                            OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPERATOR_SET))
                    .setProducerName("epsnet")
                    .setProducerVersion(new OnnxPlugin().version())
                    .setDocString(
                            "Made by epsnet. The metadata names the columns and gives the certificate, which covers"
                                    + " only inputs on or very near the domain. The graph does not test that.")
                    .setGraph(
                            graph.finish(model.inputs().size(), model.outputs().size()));
            Map<String, Object> description = edition.description();
            for (String key : METADATA) {
                file.addMetadataProps(StringStringEntryProto.newBuilder()
                        .setKey(key)
                        .setValue(source.json(requireNonNull(description.get(key)))));
            }
            file.build().writeTo(out);
        };
    }

    private static String megabytes(double bytes) {
        return Wording.count(Math.round(bytes / 1e6)) + " MB";
    }
}
