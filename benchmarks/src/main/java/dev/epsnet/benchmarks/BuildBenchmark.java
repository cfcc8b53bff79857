package dev.epsnet.benchmarks;

import dev.epsnet.api.Model;
import dev.epsnet.api.Verification;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Times making a model, and proving it again. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class BuildBenchmark extends ModelSuite {
    /** Its certificate is included. */
    @Benchmark
    public Model build() {
        return epsnet.build(model.problem());
    }

    @Benchmark
    public Verification proof() {
        return epsnet.verify(model);
    }
}
