package dev.epsnet.benchmarks;

import dev.epsnet.api.Model;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** Times one batch on a fitted model. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class FittedBenchmark extends TableSuite {
    @Param({"1", "256", "4096", "1000000"})
    public int rows;

    private Model model;
    private BatchCycle<double[][]> batches;

    @Override
    void prepareInputs() {
        model = epsnet.fit(table);
        batches = batches(rows);
    }

    @Benchmark
    public double[][] predict() {
        return model.predict(batches.next());
    }
}
