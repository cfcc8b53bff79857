package dev.epsnet.runtime.plugin;

import dev.epsnet.api.Recipe;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The installed extensions. The built-ins are in it on the same terms as any other. */
public final class Catalog {
    private static final String TYPE = "type";

    private final List<Plugin> plugins;
    private final List<Extension> all;

    /**
     * Lists what the plugins offer.
     *
     * @throws BadInputException if two of them offer one name, since the order of jars must not decide a guarantee
     */
    public Catalog(List<Plugin> plugins) {
        this.plugins = List.copyOf(plugins);
        Map<List<String>, Extension> byName = new LinkedHashMap<>();
        for (Kind<?> kind : Kind.ALL) {
            for (Plugin plugin : plugins) {
                for (Provider<?> provider : kind.providers().apply(plugin)) {
                    Extension other = byName.put(
                            List.of(kind.label(), provider.name()),
                            new Extension(
                                    kind.label(),
                                    provider.name(),
                                    provider.description(),
                                    provider.options(),
                                    plugin.name(),
                                    plugin.version()));
                    if (other != null) {
                        throw new BadInputException("The plugins " + other.plugin() + " and " + plugin.name()
                                + " both offer the " + kind.label() + " " + Wording.quote(provider.name())
                                + ". Remove one of them.");
                    }
                }
            }
        }
        this.all = List.copyOf(byName.values());
    }

    public List<Extension> all() {
        return all;
    }

    public List<String> names(Kind<?> kind) {
        return all.stream()
                .filter(extension -> extension.kind().equals(kind.label()))
                .map(Extension::name)
                .toList();
    }

    /** The extension of that name. */
    public Extension find(Kind<?> kind, String name) {
        return all.stream()
                .filter(extension -> extension.kind().equals(kind.label())
                        && extension.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("Unknown " + kind.label() + " " + Wording.quote(name) + ". "
                        + Wording.suggestion(name, names(kind))));
    }

    /** The manifold that a map with a {@code type} describes. */
    public Chosen<Manifold> manifold(Spec description, Map<String, String> definitions) {
        return create(
                Kind.MANIFOLD,
                description.get(TYPE).text(),
                description.keeping(key -> !key.equals(TYPE)),
                definitions);
    }

    /** The extension that a model file records. */
    public <T> Chosen<T> recreate(Kind<T> kind, Recipe.Choice choice) {
        requireInstalled(kind, choice);
        return create(kind, choice.name(), choice.options(), Map.of());
    }

    /** Refuses a model whose extension is missing. */
    public void requireInstalled(Kind<?> kind, Recipe.Choice choice) {
        if (!names(kind).contains(choice.name())) {
            throw new BadInputException("The model needs the " + kind.label() + " " + Wording.quote(choice.name())
                    + " of the plugin " + choice.plugin() + " " + choice.version() + ", which is not installed.");
        }
    }

    /** Makes an extension. It must declare each of the options. */
    public <T> Chosen<T> create(Kind<T> kind, String name, Spec options, Map<String, String> definitions) {
        Extension extension = find(kind, name);
        options.requireKeysAmong(extension.options().stream().map(Option::name).toList());
        Spec complete = Spec.EMPTY.at(options.path());
        for (Option option : extension.options()) {
            complete = complete.with(
                    option.name(),
                    options.find(option.name()).or(option::fallback).orElseGet(() -> options.get(option.name())));
        }
        Provider<T> provider = plugins.stream()
                .flatMap(plugin -> kind.providers().apply(plugin).stream())
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        return new Chosen<>(
                provider.factory().apply(new Given(this, complete, definitions)),
                new Recipe.Choice(name, extension.plugin(), extension.version(), complete));
    }

    private record Given(Catalog catalog, Spec options, Map<String, String> definitions) implements Settings {
        @Override
        public Spec get(String option) {
            return options.get(option);
        }

        @Override
        public Manifold manifold(String option) {
            return catalog.manifold(get(option), definitions).extension();
        }
    }
}
