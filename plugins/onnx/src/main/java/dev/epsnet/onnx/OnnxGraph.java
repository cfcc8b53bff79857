package dev.epsnet.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.UnsafeByteOperations;
import dev.epsnet.api.number.Precision;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;

/** Gathers the nodes and constants of a graph with one input and one output. A value is known by its name. */
final class OnnxGraph {
    static final String INPUT = "inputs";
    private static final String OUTPUT = "outputs";

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("epsnet");
    private final Precision precision;
    private long bytes;

    OnnxGraph(Precision precision) {
        this.precision = precision;
    }

    /** Adds a node, and returns its result, which has the node's name. */
    String node(String operator, String... inputs) {
        return node(operator, List.of(inputs));
    }

    String node(String operator, List<String> inputs, AttributeProto... attributes) {
        return namedNode(operator + "_" + graph.getNodeCount(), operator, inputs, attributes);
    }

    String namedNode(String name, String operator, List<String> inputs, AttributeProto... attributes) {
        graph.addNode(NodeProto.newBuilder()
                .setName(name)
                .setOpType(operator)
                .addAllInput(inputs)
                .addOutput(name)
                .addAllAttribute(List.of(attributes)));
        return name;
    }

    String reshape(String value, long... shape) {
        return node("Reshape", value, longs(shape, shape.length));
    }

    /** The values one after another along their first axis. */
    String concat(List<String> values) {
        return values.size() == 1 ? values.get(0) : node("Concat", values, integer("axis", 0));
    }

    /** The matrix with those rows replaced. */
    String scatter(String matrix, long[] rows, String replacements) {
        return node("ScatterND", matrix, longs(rows, rows.length, 1), replacements);
    }

    /**
     * The operator applied to each row of the matrix and that row's number. ONNX Runtime judges a constant of one
     * element by its float32 value, and drops an Add of 1e-50 or a Mul by 1 - 1e-9, so a lone row is done twice.
     */
    String rowwise(String operator, String matrix, double[] numbers) {
        if (numbers.length == 1) {
            String twice = gather(matrix, new int[] {0, 0}, 2);
            return gather(rowwise(operator, twice, new double[] {numbers[0], numbers[0]}), new int[] {0}, 1);
        }
        ConstantBuffer column = reals(numbers.length, 1);
        for (int row = 0; row < numbers.length; row++) {
            column.set(row, numbers[row]);
        }
        return node(operator, matrix, column.name());
    }

    /** The value's slices along its first axis, at indices that are arranged in that shape. */
    String gather(String value, int[] indices, long... shape) {
        ByteBuffer data = allocate(indices.length, Integer.BYTES);
        data.asIntBuffer().put(indices);
        return node("Gather", value, constant(TensorProto.DataType.INT32, data, shape));
    }

    String transpose(String value, long... axes) {
        return node("Transpose", List.of(value), integers("perm", axes));
    }

    /** A constant of that shape, all zeros until they are set. */
    ConstantBuffer reals(long... shape) {
        ByteBuffer data = allocate(LongStream.of(shape).reduce(1, Math::multiplyExact), precision.bytes());
        return new ConstantBuffer(constant(realType(), data, shape), data, precision);
    }

    /** A constant that is still being filled in. It is the very memory from which the file is written. */
    record ConstantBuffer(String name, ByteBuffer data, Precision precision) {
        /** Sets the entry at that position, counting with the last axis fastest. */
        void set(int position, double value) {
            if (precision == Precision.FLOAT32) {
                data.putFloat(position * Float.BYTES, (float) value);
            } else {
                data.putDouble(position * Double.BYTES, value);
            }
        }
    }

    /** The graph from {@code [N, inputs]} to {@code [N, outputs]}, which is the result of its last node. */
    GraphProto finish(int inputs, int outputs) {
        graph.getNodeBuilder(graph.getNodeCount() - 1).setOutput(0, OUTPUT);
        return graph.addInput(table(INPUT, inputs))
                .addOutput(table(OUTPUT, outputs))
                .build();
    }

    static AttributeProto integer(String name, long value) {
        return attribute(name, AttributeProto.AttributeType.INT).setI(value).build();
    }

    private static AttributeProto integers(String name, long... values) {
        return attribute(name, AttributeProto.AttributeType.INTS)
                .addAllInts(LongStream.of(values).boxed().toList())
                .build();
    }

    static AttributeProto real(String name, float value) {
        return attribute(name, AttributeProto.AttributeType.FLOAT).setF(value).build();
    }

    private static AttributeProto.Builder attribute(String name, AttributeProto.AttributeType type) {
        return AttributeProto.newBuilder().setName(name).setType(type);
    }

    private String longs(long[] values, long... shape) {
        ByteBuffer data = allocate(values.length, Long.BYTES);
        data.asLongBuffer().put(values);
        return constant(TensorProto.DataType.INT64, data, shape);
    }

    private ByteBuffer allocate(long count, int bytesEach) {
        bytes += count * bytesEach;
        OnnxFile.requireRoom((double) bytes, "Make a smaller network.");
        return ByteBuffer.allocate((int) count * bytesEach).order(ByteOrder.LITTLE_ENDIAN);
    }

    private String constant(TensorProto.DataType type, ByteBuffer data, long... shape) {
        String name = "constant_" + graph.getInitializerCount();
        graph.addInitializer(TensorProto.newBuilder()
                .setName(name)
                .setDataType(type.getNumber())
                .addAllDims(LongStream.of(shape).boxed().toList())
                .setRawData(UnsafeByteOperations.unsafeWrap(data)));
        return name;
    }

    private TensorProto.DataType realType() {
        return precision == Precision.FLOAT32 ? TensorProto.DataType.FLOAT : TensorProto.DataType.DOUBLE;
    }

    private ValueInfoProto table(String name, int columns) {
        TensorShapeProto.Builder shape = TensorShapeProto.newBuilder()
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam("N"))
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(columns));
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder()
                        .setTensorType(TypeProto.Tensor.newBuilder()
                                .setElemType(realType().getNumber())
                                .setShape(shape)))
                .build();
    }
}
