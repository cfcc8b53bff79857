package dev.epsnet.runtime.internal.plugin;

import com.google.common.base.Throwables;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Finds plugins through {@link ServiceLoader}. */
public final class PluginLoader {
    private static final String JAR = ".jar";

    /** What Maven leaves beside a plugin's jar. */
    private static final List<String> BY_PRODUCTS = List.of("-sources.jar", "-javadoc.jar", "-tests.jar");

    private PluginLoader() {}

    public static List<Plugin> fromClassPath() {
        return load(PluginLoader.class.getClassLoader(), "the class path");
    }

    /** The plugins of each jar in the folder, or of the one jar that it is. Each jar has a class loader of its own. */
    public static List<Plugin> fromFolder(Path folder) {
        if (Files.isRegularFile(folder)) {
            return fromJar(folder);
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(PluginLoader::isPluginJar)
                    .sorted()
                    .flatMap(jar -> fromJar(jar).stream())
                    .toList();
        } catch (IOException failure) {
            throw FileErrors.reading(folder, failure);
        }
    }

    /** The refusal for a class that failed to link while a plugin's jar was at work, if one was. */
    public static Optional<BadInputException> blame(LinkageError failure) {
        return Arrays.stream(failure.getStackTrace())
                .map(StackTraceElement::getClassLoaderName)
                .filter(loader -> loader != null && loader.endsWith(JAR))
                .findFirst()
                .map(jar -> broken("A plugin in " + jar, failure));
    }

    /** The refusal for a plugin that failed, in the words of the failure's first cause. */
    static BadInputException broken(String subject, Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        String reason;
        if (cause instanceof ClassNotFoundException) {
            reason = "it needs the class " + cause.getMessage() + ", which it does not bring";
        } else if (cause instanceof IncompatibleClassChangeError) {
            reason = "it was compiled for another version of the API (" + cause.getMessage() + ")";
        } else {
            reason = Objects.requireNonNullElse(
                    cause.getMessage(), cause.getClass().getSimpleName());
        }
        return new BadInputException(subject + " cannot be used: " + reason + ".", failure);
    }

    private static boolean isPluginJar(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(JAR)
                && !name.startsWith(".")
                && BY_PRODUCTS.stream().noneMatch(name::endsWith);
    }

    private static List<Plugin> fromJar(Path jar) {
        List<Plugin> found;
        try {
            // A class loader takes a damaged jar for an empty one.
            new JarFile(jar.toFile()).close();
            found = load(new PluginClassLoader(jar), jar.toString());
        } catch (ZipException damaged) {
            throw new BadInputException(jar + " is damaged, or is not a jar: " + damaged.getMessage() + ".", damaged);
        } catch (IOException failure) {
            throw FileErrors.reading(jar, failure);
        }
        if (found.isEmpty()) {
            throw new BadInputException(jar + " holds no plugin: it must name one in META-INF/services/"
                    + Plugin.class.getName() + ". A library that a plugin needs belongs inside that plugin's jar.");
        }
        return found;
    }

    private static List<Plugin> load(ClassLoader loader, String place) {
        try {
            return ServiceLoader.load(Plugin.class, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .sorted(Comparator.comparing(Plugin::name))
                    .toList();
        } catch (ServiceConfigurationError | LinkageError | RuntimeException failure) {
            throw broken("A plugin in " + place, failure);
        }
    }
}
