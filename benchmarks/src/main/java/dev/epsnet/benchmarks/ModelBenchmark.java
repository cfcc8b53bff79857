package dev.epsnet.benchmarks;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.runtime.Epsnet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times building and predicting on one thread. The problem's path is relative to the working directory. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields
public class ModelBenchmark {
    @Param("examples/franke.json")
    public String problemFile;

    @Param({"compact", "compose"})
    public String construction;

    private final Epsnet epsnet = Epsnet.builder().threads(1).create();
    private Problem problem;

    @Setup
    public void readProblem() {
        problem = Epsnet.readProblem(Path.of(problemFile)).construction(construction);
    }

    /** The time for one model, proof included. */
    @Benchmark
    @OutputTimeUnit(TimeUnit.MILLISECONDS)
    public Model build() {
        return epsnet.build(problem);
    }

    /** The time for one whole batch. */
    @Benchmark
    @OutputTimeUnit(TimeUnit.MICROSECONDS)
    public double[][] predict(Batch batch) {
        return batch.model.predict(batch.points);
    }

    /** A built model and random points of its domain. */
    @State(Scope.Benchmark)
    @SuppressWarnings("NullAway.Init") // JMH sets the fields
    public static class Batch {
        @Param({"1", "256", "4096"})
        public int rows;

        private Model model;
        private double[][] points;

        @Setup
        public void prepare(ModelBenchmark benchmark) {
            model = benchmark.build();
            points = benchmark
                    .epsnet
                    .sample(benchmark.problem, 0, 0)
                    .rows()
                    .limit(rows)
                    .map(row -> Arrays.copyOf(row, model.inputs().size()))
                    .toArray(double[][]::new);
        }
    }
}
