package dev.epsnet.benchmarks;

import dev.epsnet.runtime.Epsnet;
import java.nio.file.Path;
import java.util.Optional;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What all suites share: how they are run, and the runtime that they measure. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public abstract class BenchmarkSuite {
    static final String NO_PLUGINS = "none";

    /** A plugin jar or a folder of them, whose extensions a subject may then name. */
    @Param(NO_PLUGINS)
    public String plugins = NO_PLUGINS;

    @Param("1")
    public int threads;

    Epsnet runtime() {
        return runtime(
                Optional.of(plugins).filter(path -> !path.equals(NO_PLUGINS)).map(Path::of), threads);
    }

    static Epsnet runtime(Optional<Path> plugins, int threads) {
        Epsnet.Builder builder = Epsnet.builder().threads(threads);
        plugins.ifPresent(builder::plugins);
        return builder.create();
    }
}
