package dev.epsnet.runtime.internal.plugin;

import dev.epsnet.api.spi.Plugin;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads one plugin jar. It shares the JDK and the API with epsnet and nothing else, so a plugin may bring its own
 * version of any library.
 */
final class PluginClassLoader extends URLClassLoader {
    private static final List<String> SHARED = List.of("dev.epsnet.api.", "org.jspecify.");

    static {
        registerAsParallelCapable();
    }

    /** It is named after the jar, and so are its classes' frames in a stack trace. */
    PluginClassLoader(Path jar) throws MalformedURLException {
        super(jar.toString(), new URL[] {jar.toUri().toURL()}, getPlatformClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return SHARED.stream().anyMatch(name::startsWith)
                ? Plugin.class.getClassLoader().loadClass(name)
                : super.loadClass(name, resolve);
    }
}
