package dev.epsnet.api.spi;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.network.Activation;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;

/** The one door for extensions, found by {@link ServiceLoader}. A plugin overrides what it offers. */
public interface Plugin {
    /** The name by which model files and messages know it. */
    String name();

    /** Its version, which model files record. By default, that of its jar. */
    default String version() {
        return Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unknown");
    }

    default List<Provider<Manifold>> manifolds() {
        return List.of();
    }

    default List<Provider<FunctionClass>> functionClasses() {
        return List.of();
    }

    default List<Provider<Activation>> activations() {
        return List.of();
    }

    default List<Provider<Backbone>> backbones() {
        return List.of();
    }

    default List<Provider<Construction>> constructions() {
        return List.of();
    }

    default List<Provider<Exporter>> exporters() {
        return List.of();
    }
}
