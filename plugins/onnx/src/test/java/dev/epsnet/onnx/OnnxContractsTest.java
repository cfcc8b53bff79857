package dev.epsnet.onnx;

import ai.onnxruntime.OrtException;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.testkit.ExporterContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

/** Both profiles keep the contract that any exporter must. */
class OnnxContractsTest {
    @Nested
    class SolverProfileContract extends RuntimeProfileContract {
        @Override
        protected Spec options() {
            return Spec.EMPTY.with("profile", "solver").with("precision", "float64");
        }
    }

    @Nested
    class RuntimeProfileContract extends ExporterContract {
        @Override
        protected String name() {
            return "onnx";
        }

        @Override
        protected double[][] run(Path file, double[][] points) throws OrtException {
            return OnnxRunner.run(file, points);
        }
    }
}
