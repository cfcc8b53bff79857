package dev.epsnet.benchmarks;

import dev.epsnet.api.Export;
import dev.epsnet.api.Model;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Times writing and reading a model's files. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class FileBenchmark extends ModelSuite {
    private static final String MODEL = "model.epsnet";

    @Override
    void prepareInputs() {
        save();
    }

    @Benchmark
    public void save() {
        epsnet.save(model, scratch.file(MODEL));
    }

    @Benchmark
    public Model load() {
        return epsnet.load(scratch.file(MODEL));
    }

    @Benchmark
    public Export export() {
        return epsnet.export(model, scratch.file("model.onnx"));
    }
}
