package dev.epsnet.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.internal.io.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** An export for solvers and its two files of bounds, read as strictly as the solvers' own parsers read them. */
record SolverExportReader(List<Interval> inputs, List<GemmLayer> layers) {
    /** One Gemm, with an interval for each of its results. */
    record GemmLayer(double[][] weights, double[] biases, List<Interval> bounds) {
        double[] apply(double[] values) {
            return IntStream.range(0, biases.length)
                    .mapToDouble(row -> MathArrays.linearCombination(weights[row], values) + biases[row])
                    .toArray();
        }
    }

    static SolverExportReader read(Path file) throws IOException {
        GraphProto graph = ModelProto.parseFrom(Files.readAllBytes(file)).getGraph();
        Map<String, TensorProto> constants = Maps.uniqueIndex(graph.getInitializerList(), TensorProto::getName);
        Iterator<Spec> bounds =
                Json.read(Path.of(file + ".neurons.json")).items().iterator();
        assertThat(graph.getInputList()).hasSize(1);
        assertThat(graph.getNodeList())
                .extracting(NodeProto::getName)
                .doesNotHaveDuplicates()
                .doesNotContain("");
        List<GemmLayer> layers = new ArrayList<>();
        String value = graph.getInput(0).getName();
        for (int i = 0; i < graph.getNodeCount(); i++) {
            NodeProto node = graph.getNode(i);
            assertThat(node.getOpType()).isEqualTo(i % 2 == 0 ? "Gemm" : "Relu");
            assertThat(node.getInput(0)).isEqualTo(value);
            value = node.getOutput(0);
            if (i % 2 == 0) {
                layers.add(dense(node, constants, bounds.next()));
            }
        }
        assertThat(graph.getOutput(0).getName()).isEqualTo(value);
        List<Interval> inputs = new ArrayList<>();
        for (Spec input : Json.read(Path.of(file + ".bounds.json")).items()) {
            assertThat(input.get("key").number()).isEqualTo(inputs.size());
            inputs.add(new Interval(
                    input.get("lower_bound").number(), input.get("upper_bound").number()));
        }
        return new SolverExportReader(inputs, layers);
    }

    private static GemmLayer dense(NodeProto gemm, Map<String, TensorProto> constants, Spec bounds) {
        assertThat(gemm.getAttributeList())
                .extracting(AttributeProto::getName)
                .containsExactly("alpha", "beta", "transB");
        assertThat(bounds.get("node").text()).isEqualTo(gemm.getName());
        double[] flat = numbers(constants.get(gemm.getInput(1)));
        double[] biases = numbers(constants.get(gemm.getInput(2)));
        int columns = flat.length / biases.length;
        return new GemmLayer(
                IntStream.range(0, biases.length)
                        .mapToObj(row -> Arrays.copyOfRange(flat, row * columns, (row + 1) * columns))
                        .toArray(double[][]::new),
                biases,
                Streams.zip(
                                bounds.get("lower").items().stream(),
                                bounds.get("upper").items().stream(),
                                (low, high) -> new Interval(low.number(), high.number()))
                        .toList());
    }

    private static double[] numbers(TensorProto tensor) {
        ByteBuffer data = tensor.getRawData().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        boolean isFloat32 = tensor.getDataType() == TensorProto.DataType.FLOAT_VALUE;
        return DoubleStream.generate(() -> isFloat32 ? data.getFloat() : data.getDouble())
                .limit(data.remaining() / (isFloat32 ? Float.BYTES : Double.BYTES))
                .toArray();
    }
}
