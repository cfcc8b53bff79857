package dev.epsnet.benchmarks;

import dev.epsnet.api.Dimension;
import dev.epsnet.api.Model;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Times learning from a table. */
@OutputTimeUnit(TimeUnit.SECONDS)
public class FitBenchmark extends TableSuite {
    @Benchmark
    public Model fit() {
        return epsnet.fit(table);
    }

    @Benchmark
    public Dimension dimension() {
        return epsnet.dimension(table);
    }
}
