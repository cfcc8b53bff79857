package dev.epsnet.testkit;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.util.List;

/** A plugin that offers one ready-made extension, under the name {@code broken}. */
record SingleExtensionPlugin(ExtensionKind<?> kind, Object extension) implements Plugin {
    static <T> List<Plugin> of(ExtensionKind<T> kind, T extension) {
        return List.of(new SingleExtensionPlugin(kind, extension));
    }

    @Override
    public String name() {
        return "offer";
    }

    @Override
    public List<Provider<Manifold>> manifolds() {
        return providers(ExtensionKind.MANIFOLD, Manifold.class);
    }

    @Override
    public List<Provider<FunctionClass>> functionClasses() {
        return providers(ExtensionKind.FUNCTION_CLASS, FunctionClass.class);
    }

    @Override
    public List<Provider<Activation>> activations() {
        return providers(ExtensionKind.ACTIVATION, Activation.class);
    }

    @Override
    public List<Provider<Backbone>> backbones() {
        return providers(ExtensionKind.BACKBONE, Backbone.class);
    }

    @Override
    public List<Provider<Construction>> constructions() {
        return providers(ExtensionKind.CONSTRUCTION, Construction.class);
    }

    @Override
    public List<Provider<Exporter>> exporters() {
        return providers(ExtensionKind.EXPORTER, Exporter.class);
    }

    private <T> List<Provider<T>> providers(ExtensionKind<T> wanted, Class<T> type) {
        return kind.equals(wanted)
                ? List.of(new Provider<>("broken", "has a flaw", List.of(), settings -> type.cast(extension)))
                : List.of();
    }
}
