package dev.epsnet.benchmarks;

import ai.onnxruntime.OrtException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Param;

/** Times one batch on a model's own export, in ONNX Runtime. */
public class ExportedBenchmark extends OnnxSuite {
    /** The literal network holds a whole layer for each row, so a large one needs small batches. */
    @Param({"1", "256"})
    public int rows;

    @Override
    void prepareInputs() throws OrtException {
        Path file = scratch.file("model.onnx");
        epsnet.export(model, file);
        open(file, rows);
    }
}
