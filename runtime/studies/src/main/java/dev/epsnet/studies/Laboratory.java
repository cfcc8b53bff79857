package dev.epsnet.studies;

import dev.epsnet.api.Problem;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.compile.ProblemResolver;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.Optional;

/**
 * Where studies are run.
 *
 * @param progress hears of whole studies, and not of each build within them
 */
public record Laboratory(Epsnet epsnet, Progress progress) {
    /** One with the plugins on the class path, which uses all cores. */
    public static Laboratory create() {
        return new Laboratory(Epsnet.create(), Progress.NONE);
    }

    /** The problem's target on its manifold. */
    public TargetFunction function(Problem problem) {
        return epsnet.service(ProblemResolver.class).function(problem);
    }

    Optional<FunctionClass> functionClass(Problem problem) {
        return epsnet.service(ProblemResolver.class).functionClass(problem);
    }

    ExtensionCatalog catalog() {
        return epsnet.service(ExtensionCatalog.class);
    }

    Workers workers() {
        return epsnet.service(Workers.class);
    }

    Backbone backbone(String name, Spec options) {
        return catalog().create(ExtensionKind.BACKBONE, name, options).extension();
    }
}
