package dev.epsnet.benchmarks;

import ai.onnxruntime.OrtException;
import dev.epsnet.api.Model;
import dev.epsnet.runtime.Epsnet;
import java.io.IOException;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A suite on built models. By default they are every construction, on every backbone that can realise it. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public abstract class ModelSuite extends BenchmarkSuite {
    private static final String COMPACT = "examples/sensors.json;construction=compact;backbone=";
    private static final String COMPOSE = "examples/franke.json;construction=compose;backbone=";
    private static final String BUMPS = "examples/tube-circle.json;construction=bumps;epsilon=0.05;backbone=";
    private static final String GRID =
            "benchmarks/problems/wave.json;construction=taylor-grid;class=sobolev:3;backbone=";
    private static final String ATLAS =
            "benchmarks/problems/loop.json;construction=taylor-atlas;class=holder:3;backbone=";
    private static final String RELU = "deep-relu";
    private static final String TRANSFORMER = "transformer";
    private static final String NARROW = "narrow-transformer";

    /** As {@link BenchmarkSubject#parse} reads it. */
    @Param({
        COMPACT + RELU,
        COMPACT + TRANSFORMER,
        COMPACT + NARROW,
        COMPOSE + RELU,
        COMPOSE + TRANSFORMER,
        COMPOSE + NARROW,
        BUMPS + RELU,
        BUMPS + NARROW,
        GRID + RELU,
        GRID + NARROW,
        ATLAS + RELU,
        ATLAS + NARROW
    })
    public String subject;

    Epsnet epsnet;
    Model model;
    TemporaryFolder scratch;

    @Setup
    public void prepare() throws IOException, OrtException {
        epsnet = runtime();
        model = BenchmarkSubject.parse(subject).model(epsnet);
        scratch = TemporaryFolder.create();
        prepareInputs();
    }

    /** Called once the model is there. */
    void prepareInputs() throws IOException, OrtException {}

    @TearDown
    public void cleanUp() throws IOException {
        scratch.close();
    }

    /** Random points of the model's domain. */
    BatchCycle<double[][]> batches(int rows) {
        return BatchCycle.of(epsnet.sample(model.problem(), 0, 0), rows);
    }
}
