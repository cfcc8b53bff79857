package dev.epsnet.studies;

import dev.epsnet.api.Problem;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.compile.ProblemResolver;
import dev.epsnet.runtime.internal.eval.ThreadWorkers;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.PluginLoader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An {@link Epsnet}, with the parts behind it that a measurement has to reach. */
public record Laboratory(Epsnet epsnet, ExtensionCatalog catalog, Workers workers, Progress progress) {
    /** One with the plugins on the class path, which uses all cores. */
    public static Laboratory create() {
        return of(List.of(), Runtime.getRuntime().availableProcessors(), Progress.NONE);
    }

    /**
     * One with those plugins besides the class path's.
     *
     * @param progress hears of whole studies, and not of each build within them
     */
    public static Laboratory of(List<Plugin> plugins, int threads, Progress progress) {
        Epsnet.Builder builder = Epsnet.builder().threads(threads);
        plugins.forEach(builder::plugin);
        ExtensionCatalog catalog =
                new ExtensionCatalog(Stream.concat(PluginLoader.fromClassPath().stream(), plugins.stream())
                        .toList());
        return new Laboratory(builder.create(), catalog, new ThreadWorkers(threads), progress);
    }

    /** The problem's target on its manifold. */
    public TargetFunction function(Problem problem) {
        return resolver().function(problem);
    }

    Optional<FunctionClass> functionClass(Problem problem) {
        return resolver().functionClass(problem);
    }

    private ProblemResolver resolver() {
        return new ProblemResolver(catalog, workers, Progress.NONE);
    }
}
