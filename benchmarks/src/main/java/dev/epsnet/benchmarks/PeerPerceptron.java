package dev.epsnet.benchmarks;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The peer: a float32 network with four ReLU layers of 64. Its speed does not depend on training, so it has none. */
record PeerPerceptron(List<PerceptronLayer> layers) {
    private static final int HIDDEN_LAYERS = 4;
    private static final int WIDTH = 64;
    private static final int IR_VERSION = 7;
    private static final int OPERATOR_SET = 13;

    /** Its weights are those of the first input, then of the second, and so on. */
    record PerceptronLayer(int inputs, double[] weights, double[] biases) {}

    static PeerPerceptron random(int inputs, int outputs) {
        SplittableRandom random = new SplittableRandom(0);
        List<PerceptronLayer> layers = new ArrayList<>();
        for (int layer = 0; layer <= HIDDEN_LAYERS; layer++) {
            int before = layer == 0 ? inputs : WIDTH;
            int after = layer == HIDDEN_LAYERS ? outputs : WIDTH;
            // He's scale keeps values far from the tiny ones on which processors are slow.
            double limit = Math.sqrt(6.0 / before);
            layers.add(new PerceptronLayer(
                    before,
                    random.doubles((long) before * after, -limit, limit).toArray(),
                    random.doubles(after, -limit, limit).toArray()));
        }
        return new PeerPerceptron(layers);
    }

    /** The file that PyTorch would write for it: a {@code Gemm} for each layer, and a {@code Relu} between each two. */
    byte[] toOnnx() {
        GraphProto.Builder graph = GraphProto.newBuilder().setName("perceptron");
        String values = "inputs";
        graph.addInput(rowsOf(values, layers.get(0).inputs));
        for (int index = 0; index < layers.size(); index++) {
            PerceptronLayer layer = layers.get(index);
            if (index > 0) {
                values = node(graph, "Relu", values);
            }
            values = node(
                    graph,
                    "Gemm",
                    values,
                    constant(graph, layer.weights, layer.inputs),
                    constant(graph, layer.biases, 1));
        }
        graph.addOutput(rowsOf(values, layers.get(layers.size() - 1).biases.length));
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPERATOR_SET))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private static String node(GraphProto.Builder graph, String operator, String... arguments) {
        String name = operator + graph.getNodeCount();
        graph.addNode(NodeProto.newBuilder()
                .setOpType(operator)
                .addAllInput(List.of(arguments))
                .addOutput(name));
        return name;
    }

    private static String constant(GraphProto.Builder graph, double[] entries, int rows) {
        String name = "constant" + graph.getInitializerCount();
        graph.addInitializer(TensorProto.newBuilder()
                .setName(name)
                .setDataType(TensorProto.DataType.FLOAT_VALUE)
                .addDims(rows)
                .addDims(entries.length / rows)
                .addAllFloatData(
                        Arrays.stream(entries).mapToObj(entry -> (float) entry).toList()));
        return name;
    }

    private static ValueInfoProto rowsOf(String name, int columns) {
        ValueInfoProto.Builder value = ValueInfoProto.newBuilder().setName(name);
        TensorShapeProto.Builder shape = value.getTypeBuilder()
                .getTensorTypeBuilder()
                .setElemType(TensorProto.DataType.FLOAT_VALUE)
                .getShapeBuilder();
        shape.addDimBuilder().setDimParam("N");
        shape.addDimBuilder().setDimValue(columns);
        return value.build();
    }
}
