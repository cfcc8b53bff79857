package dev.epsnet.runtime.plugin;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.runtime.io.FileErrors;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds plugins through {@link ServiceLoader}. */
public final class PluginLoader {
    private PluginLoader() {}

    public static List<Plugin> fromClassPath() {
        return load(PluginLoader.class.getClassLoader(), type -> true, "the class path");
    }

    /** The plugins of each jar in the folder. Each jar has a class loader of its own. */
    public static List<Plugin> fromFolder(Path folder) {
        List<Plugin> plugins = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Plugin.class.getClassLoader());
                List<Plugin> found = load(loader, type -> type.getClassLoader() == loader, jar.toString());
                if (found.isEmpty()) {
                    throw new BadInputException(
                            jar + " holds no plugin: it must be a jar that names one in META-INF/services/"
                                    + Plugin.class.getName() + ".");
                }
                plugins.addAll(found);
            }
        } catch (IOException failure) {
            throw FileErrors.reading(folder, failure);
        }
        return plugins;
    }

    private static List<Plugin> load(ClassLoader loader, Predicate<Class<?>> wanted, String place) {
        try {
            return ServiceLoader.load(Plugin.class, loader).stream()
                    .filter(provider -> wanted.test(provider.type()))
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparing(Plugin::name))
                    .toList();
        } catch (ServiceConfigurationError | LinkageError broken) {
            throw new BadInputException("A plugin in " + place + " cannot be loaded: " + broken.getMessage(), broken);
        }
    }
}
