package dev.epsnet.benchmarks;

import ai.onnxruntime.OrtException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.TearDown;

/** A suite that runs a file in ONNX Runtime, on the points that {@link PredictBenchmark} takes. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public abstract class OnnxSuite extends ModelSuite {
    private OnnxSession session;
    private BatchCycle<OnnxSession.BatchCall> calls;

    void open(Path file, int rows) throws OrtException {
        session = new OnnxSession(file, threads);
        List<OnnxSession.BatchCall> prepared = new ArrayList<>();
        for (double[][] batch : batches(rows).all()) {
            prepared.add(session.prepare(batch));
        }
        calls = new BatchCycle<>(prepared);
    }

    @Benchmark
    public void predict() throws OrtException {
        session.run(calls.next());
    }

    @TearDown
    public void closeSession() throws OrtException {
        session.close();
    }
}
