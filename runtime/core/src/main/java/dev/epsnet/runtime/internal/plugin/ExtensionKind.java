package dev.epsnet.runtime.internal.plugin;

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
public record ExtensionKind<T>(String label, Function<Plugin, List<Provider<T>>> providers) {
    public static final ExtensionKind<Manifold> MANIFOLD = new ExtensionKind<>("manifold", Plugin::manifolds);
    public static final ExtensionKind<Construction> CONSTRUCTION =
            new ExtensionKind<>("construction", Plugin::constructions);
    public static final ExtensionKind<Backbone> BACKBONE = new ExtensionKind<>("backbone", Plugin::backbones);
    public static final ExtensionKind<Activation> ACTIVATION = new ExtensionKind<>("activation", Plugin::activations);
    public static final ExtensionKind<FunctionClass> FUNCTION_CLASS =
            new ExtensionKind<>("class", Plugin::functionClasses);
    public static final ExtensionKind<Exporter> EXPORTER = new ExtensionKind<>("exporter", Plugin::exporters);

    static final List<ExtensionKind<?>> ALL =
            List.of(MANIFOLD, CONSTRUCTION, BACKBONE, ACTIVATION, FUNCTION_CLASS, EXPORTER);
}
