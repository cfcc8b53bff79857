package dev.epsnet.runtime.plugin;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import java.util.List;
import java.util.function.Function;

/**
 * A kind of extension.
 *
 * @param <T> its interface
 */
public record Kind<T>(String label, Function<Plugin, List<Provider<T>>> providers) {
    public static final Kind<Manifold> MANIFOLD = new Kind<>("manifold", Plugin::manifolds);
    public static final Kind<Construction> CONSTRUCTION = new Kind<>("construction", Plugin::constructions);
    public static final Kind<Backbone> BACKBONE = new Kind<>("backbone", Plugin::backbones);
    public static final Kind<Activation> ACTIVATION = new Kind<>("activation", Plugin::activations);
    public static final Kind<FunctionClass> FUNCTION_CLASS = new Kind<>("class", Plugin::functionClasses);
    public static final Kind<Exporter> EXPORTER = new Kind<>("exporter", Plugin::exporters);

    static final List<Kind<?>> ALL = List.of(MANIFOLD, CONSTRUCTION, BACKBONE, ACTIVATION, FUNCTION_CLASS, EXPORTER);
}
