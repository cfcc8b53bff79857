package dev.epsnet.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** Times one batch on the fast evaluator. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class PredictBenchmark extends ModelSuite {
    @Param({"1", "256", "4096", "1000000"})
    public int rows;

    private BatchCycle<double[][]> batches;

    @Override
    void prepareInputs() {
        batches = batches(rows);
    }

    @Benchmark
    public double[][] predict() {
        return model.predict(batches.next());
    }
}
