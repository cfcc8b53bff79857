package dev.epsnet.api.spi;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.network.Activation;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;

/** The one door for extensions, found by {@link ServiceLoader}. A plugin overrides what it offers. */
public interface Plugin {
    /** The version of this API. It rises whenever plugins must be changed or compiled again. */
    int API_VERSION = 1;

    /** The name by which model files and messages know it. */
    String name();

    /** Its version, which model files record. By default, that of its jar. */
    default String version() {
        return Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unknown");
    }

    /**
     * The version of the API that it was compiled for; by default the first. Override it to return {@link
     * #API_VERSION}, whose value the compiler then copies into the plugin.
     */
    default int apiVersion() {
        return 1;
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
