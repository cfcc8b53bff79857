package dev.epsnet.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Times one point through the literal network, neuron by neuron. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class LiteralBenchmark extends ModelSuite {
    private BatchCycle<double[][]> batches;

    @Override
    void prepareInputs() {
        batches = batches(1);
    }

    @Benchmark
    public double[][] predict() {
        return model.predictLiterally(batches.next());
    }
}
