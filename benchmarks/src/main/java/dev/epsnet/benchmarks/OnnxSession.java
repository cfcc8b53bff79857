package dev.epsnet.benchmarks;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A file in ONNX Runtime, used in its quickest way: inputs and outputs lie in native memory before the clock starts. */
final class OnnxSession implements AutoCloseable {
    private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
    private final List<OnnxTensor> tensors = new ArrayList<>();
    private final OrtSession session;
    private final NodeInfo input;
    private final NodeInfo output;

    /** One batch, and room for its results. */
    record BatchCall(Map<String, OnnxTensor> inputs, Map<String, OnnxTensor> outputs) {}

    /** The file must have one input and one output. */
    OnnxSession(Path file, int threads) throws OrtException {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(threads);
            session = environment.createSession(file.toString(), options);
        }
        input = session.getInputInfo().values().iterator().next();
        output = session.getOutputInfo().values().iterator().next();
    }

    BatchCall prepare(double[][] points) throws OrtException {
        int outputs = (int) ((TensorInfo) output.getInfo()).getShape()[1];
        return new BatchCall(tensor(input, points), tensor(output, new double[points.length][outputs]));
    }

    private Map<String, OnnxTensor> tensor(NodeInfo node, double[][] rows) throws OrtException {
        OnnxJavaType type = ((TensorInfo) node.getInfo()).type;
        ByteBuffer buffer = ByteBuffer.allocateDirect(rows.length * rows[0].length * type.size)
                .order(ByteOrder.nativeOrder());
        for (double[] row : rows) {
            for (double value : row) {
                if (type == OnnxJavaType.FLOAT) {
                    buffer.putFloat((float) value);
                } else {
                    buffer.putDouble(value);
                }
            }
        }
        OnnxTensor tensor =
                OnnxTensor.createTensor(environment, buffer.flip(), new long[] {rows.length, rows[0].length}, type);
        tensors.add(tensor);
        return Map.of(node.getName(), tensor);
    }

    void run(BatchCall call) throws OrtException {
        session.run(call.inputs, call.outputs).close();
    }

    @Override
    public void close() throws OrtException {
        tensors.forEach(OnnxTensor::close);
        session.close();
    }
}
