package dev.epsnet.benchmarks;

import dev.epsnet.api.Model;
import dev.epsnet.runtime.Epsnet;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times one subject's predictions in the JMH suites, each in a JVM of its own. The model is built only once. */
final class PredictionTimer implements Closeable {
    private static final TimeValue ITERATION = TimeValue.milliseconds(200);

    /** Long enough for the JIT to reach every patch of a large model. */
    private static final int OUR_WARM_UPS = 15;

    private static final int NATIVE_WARM_UPS = 3;
    private static final int MEASUREMENTS = 12;
    private static final double NANOSECONDS_PER_MICROSECOND = 1000;

    private final Optional<Path> plugins;
    private final Model model;
    private final TemporaryFolder scratch;
    private final Path saved;

    PredictionTimer(BenchmarkSubject subject, Optional<Path> plugins) throws IOException {
        Epsnet epsnet = BenchmarkSuite.runtime(plugins, Runtime.getRuntime().availableProcessors());
        this.plugins = plugins;
        this.model = subject.model(epsnet);
        this.scratch = TemporaryFolder.create();
        this.saved = scratch.file("subject.epsnet");
        epsnet.save(model, saved);
    }

    Model model() {
        return model;
    }

    /** Nanoseconds for each point on the fast evaluator. */
    double ours(int rows, int threads) throws RunnerException {
        return time(PredictBenchmark.class, OUR_WARM_UPS, rows, threads);
    }

    /** The same for the {@link PeerPerceptron}, on one thread. */
    double perceptron(int rows) throws RunnerException {
        return time(PerceptronBenchmark.class, NATIVE_WARM_UPS, rows, 1);
    }

    /** The same for the model's export. */
    double exported(int rows) throws RunnerException {
        return time(ExportedBenchmark.class, NATIVE_WARM_UPS, rows, 1);
    }

    /** Takes the quickest iteration, since other work on the machine can only add time. */
    private double time(Class<? extends ModelSuite> suite, int warmUps, int rows, int threads) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(suite.getName())
                .param("subject", saved.toString())
                .param("plugins", plugins.map(Path::toString).orElse(BenchmarkSuite.NO_PLUGINS))
                .param("rows", String.valueOf(rows))
                .param("threads", String.valueOf(threads))
                .warmupIterations(warmUps)
                .warmupTime(ITERATION)
                .measurementIterations(MEASUREMENTS)
                .measurementTime(ITERATION)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        double microseconds = new Runner(options)
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getMin();
        return microseconds * NANOSECONDS_PER_MICROSECOND / rows;
    }

    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
