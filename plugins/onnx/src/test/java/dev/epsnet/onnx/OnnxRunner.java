package dev.epsnet.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Runs a file in ONNX Runtime, with its default options. */
final class OnnxRunner {
    private static final OrtEnvironment ENVIRONMENT = OrtEnvironment.getEnvironment();

    private OnnxRunner() {}

    /** The outputs at the points, which are rounded if the file takes float32. */
    static double[][] run(Path file, double[][] points) throws OrtException {
        try (OrtSession session = ENVIRONMENT.createSession(file.toString())) {
            assertThat(session.getNumInputs()).isOne();
            assertThat(session.getNumOutputs()).isOne();
            boolean isFloat32 =
                    ((TensorInfo) session.getInputInfo().get("inputs").getInfo()).type == OnnxJavaType.FLOAT;
            try (OnnxTensor given = OnnxTensor.createTensor(ENVIRONMENT, isFloat32 ? narrowed(points) : points);
                    OrtSession.Result result = session.run(Map.of("inputs", given))) {
                Object values = result.get("outputs").orElseThrow().getValue();
                return isFloat32 ? widened((float[][]) values) : (double[][]) values;
            }
        }
    }

    /** The shape of the outputs for a batch of no points. */
    static long[] shapeForNoPoints(Path file) throws OrtException {
        try (OrtSession session = ENVIRONMENT.createSession(file.toString())) {
            TensorInfo inputs =
                    (TensorInfo) session.getInputInfo().get("inputs").getInfo();
            long[] shape = {0, inputs.getShape()[1]};
            try (OnnxTensor none =
                            OnnxTensor.createTensor(ENVIRONMENT, ByteBuffer.allocateDirect(0), shape, inputs.type);
                    OrtSession.Result result = session.run(Map.of("inputs", none))) {
                return ((TensorInfo) result.get(0).getInfo()).getShape();
            }
        }
    }

    static Map<String, String> metadata(Path file) throws OrtException {
        try (OrtSession session = ENVIRONMENT.createSession(file.toString())) {
            return session.getMetadata().getCustomMetadata();
        }
    }

    private static float[][] narrowed(double[][] rows) {
        return Arrays.stream(rows)
                .map(row -> Floats.toArray(Doubles.asList(row)))
                .toArray(float[][]::new);
    }

    private static double[][] widened(float[][] rows) {
        return Arrays.stream(rows)
                .map(row -> Doubles.toArray(Floats.asList(row)))
                .toArray(double[][]::new);
    }
}
