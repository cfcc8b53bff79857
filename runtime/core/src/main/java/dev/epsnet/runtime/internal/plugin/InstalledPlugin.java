package dev.epsnet.runtime.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.net.URLDecoder;
import java.security.CodeSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A plugin whose calls are guarded, so that whatever goes wrong in one is reported with its name and its jar. */
record InstalledPlugin(Plugin plugin) {
    /**
     * Accepts the plugin.
     *
     * @throws BadInputException if it was written for another version of the API
     */
    InstalledPlugin {
        if (plugin.apiVersion() != Plugin.API_VERSION) {
            throw new BadInputException("The plugin " + describe(plugin) + " was written for version "
                    + plugin.apiVersion() + " of the API, and this epsnet has version " + Plugin.API_VERSION
                    + ". Use a "
                    + (plugin.apiVersion() > Plugin.API_VERSION ? "newer epsnet." : "newer release of the plugin."));
        }
    }

    <T> List<Provider<T>> providers(ExtensionKind<T> kind) {
        try {
            return List.copyOf(kind.providers().apply(plugin));
        } catch (LinkageError | RuntimeException failure) {
            throw PluginLoader.broken("The plugin " + this, failure);
        }
    }

    boolean offers(ExtensionKind<?> kind) {
        return !providers(kind).isEmpty();
    }

    /** Whether the two may share a name, as parts of one plugin: they were loaded together, and offer different kinds. */
    boolean complements(InstalledPlugin other) {
        Class<?> mine = plugin.getClass();
        Class<?> theirs = other.plugin.getClass();
        return !mine.equals(theirs)
                && Objects.equals(mine.getClassLoader(), theirs.getClassLoader())
                && ExtensionKind.ALL.stream().noneMatch(kind -> offers(kind) && other.offers(kind));
    }

    /** Makes one of its extensions. */
    <T> T make(ExtensionKind<T> kind, String name, Settings settings) {
        Provider<T> provider = providers(kind).stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            return provider.factory().apply(settings);
        } catch (LinkageError failure) {
            throw PluginLoader.broken(
                    "The " + kind.label() + " " + Wording.quote(name) + " of the plugin " + this, failure);
        }
    }

    /** Its name, and its jar if it has one. */
    @Override
    public String toString() {
        return describe(plugin);
    }

    private static String describe(Plugin plugin) {
        return plugin.name()
                + Optional.ofNullable(plugin.getClass().getProtectionDomain().getCodeSource())
                        .map(CodeSource::getLocation)
                        .map(url -> URLDecoder.decode(url.getPath().replace("+", "%2B"), UTF_8))
                        .filter(path -> path.endsWith(".jar"))
                        .map(jar -> " (" + jar + ")")
                        .orElse("");
    }
}
