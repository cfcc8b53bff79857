package dev.epsnet.benchmarks;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Files;
import org.openjdk.jmh.annotations.Param;

/** Times one batch on the {@link PeerPerceptron} that has a model's inputs and outputs, in ONNX Runtime. */
public class PerceptronBenchmark extends OnnxSuite {
    @Param({"1", "256", "4096", "1000000"})
    public int rows;

    @Override
    void prepareInputs() throws IOException, OrtException {
        PeerPerceptron peer =
                PeerPerceptron.random(model.inputs().size(), model.outputs().size());
        open(Files.write(scratch.file("peer.onnx"), peer.toOnnx()), rows);
    }
}
