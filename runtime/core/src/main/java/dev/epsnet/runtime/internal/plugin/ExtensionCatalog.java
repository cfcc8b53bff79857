package dev.epsnet.runtime.internal.plugin;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.runtime.plugin.Extension;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The installed extensions. The built-ins are in it on the same terms as any other. */
public final class ExtensionCatalog {
    private static final String TYPE = "type";

    /** The key under which the record of a manifold names the plugins of the manifolds inside it. */
    private static final String NEEDS = "needs";

    private final ListMultimap<String, InstalledPlugin> plugins = LinkedListMultimap.create();
    private final List<Extension> all;

    /**
     * Lists what the plugins offer.
     *
     * @throws BadInputException if one is broken, or two have or offer one name, since the order of jars must not
     *     decide a guarantee
     */
    public ExtensionCatalog(List<Plugin> found) {
        for (Plugin plugin : found) {
            InstalledPlugin installed = new InstalledPlugin(plugin);
            for (InstalledPlugin other : plugins.get(plugin.name())) {
                if (!installed.complements(other)) {
                    throw new BadInputException(
                            "Two plugins have one name: " + other + " and " + installed + ". Remove one of them.");
                }
            }
            plugins.put(plugin.name(), installed);
        }
        this.all = ExtensionKind.ALL.stream()
                .flatMap(kind -> offered(kind).stream())
                .toList();
    }

    private Collection<Extension> offered(ExtensionKind<?> kind) {
        Map<String, Extension> byName = new LinkedHashMap<>();
        for (InstalledPlugin installed : plugins.values()) {
            for (Provider<?> provider : installed.providers(kind)) {
                Extension other = byName.put(
                        provider.name(),
                        new Extension(
                                kind.label(),
                                provider.name(),
                                provider.description(),
                                provider.options(),
                                installed.plugin().name(),
                                installed.plugin().version()));
                if (other != null) {
                    throw new BadInputException("The plugins " + part(other.plugin(), kind) + " and " + installed
                            + " both offer the " + kind.label() + " " + Wording.quote(provider.name())
                            + ". Remove one of them.");
                }
            }
        }
        return byName.values();
    }

    /** The part of an installed plugin that offers extensions of that kind, or its first if none does. */
    private InstalledPlugin part(String plugin, ExtensionKind<?> kind) {
        List<InstalledPlugin> parts = plugins.get(plugin);
        return parts.stream().filter(part -> part.offers(kind)).findFirst().orElse(parts.get(0));
    }

    public List<Extension> all() {
        return all;
    }

    public List<String> names(ExtensionKind<?> kind) {
        return all.stream()
                .filter(extension -> extension.kind().equals(kind.label()))
                .map(Extension::name)
                .toList();
    }

    /** The names of the options that an extension declares. */
    public List<String> optionNames(ExtensionKind<?> kind, String name) {
        return find(kind, name).options().stream().map(Option::name).toList();
    }

    /** The extension of that name. */
    public Extension find(ExtensionKind<?> kind, String name) {
        return all.stream()
                .filter(extension -> extension.kind().equals(kind.label())
                        && extension.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("Unknown " + kind.label() + " " + Wording.quote(name) + ". "
                        + Wording.suggestion(name, names(kind))));
    }

    public ChosenExtension<Manifold> manifold(Problem problem) {
        return manifold(problem.spec().get("manifold"), problem.definitions());
    }

    /** The manifold that a map with a {@code type} describes. */
    public ChosenExtension<Manifold> manifold(Spec description, Map<String, String> definitions) {
        return create(
                ExtensionKind.MANIFOLD,
                description.get(TYPE).text(),
                description.keeping(key -> !key.equals(TYPE)),
                definitions);
    }

    /** The extension that a model file records. */
    public <T> T recreate(ExtensionKind<T> kind, Recipe.Choice choice) {
        requireInstalled(kind, choice);
        return create(kind, choice.name(), choice.options().keeping(key -> !key.equals(NEEDS)))
                .extension();
    }

    /** Whether that very plugin's extension is installed. */
    public boolean offers(ExtensionKind<?> kind, Recipe.Choice choice) {
        return names(kind).contains(choice.name())
                && find(kind, choice.name()).plugin().equals(choice.plugin());
    }

    /** Refuses a model whose extension is missing, or is another plugin's of the same name. */
    public void requireInstalled(ExtensionKind<?> kind, Recipe.Choice choice) {
        requireInstalled(kind, choice.name(), choice.plugin(), choice.version());
        needs(choice.options())
                .forEach((name, origin) -> requireInstalled(
                        ExtensionKind.MANIFOLD,
                        name,
                        origin.get("plugin").text(),
                        origin.get("version").text()));
    }

    private void requireInstalled(ExtensionKind<?> kind, String name, String plugin, String version) {
        String need = "The model needs the " + kind.label() + " " + Wording.quote(name) + " of the plugin " + plugin
                + (version.equals("unknown") ? "" : " " + version);
        if (!names(kind).contains(name)) {
            throw new BadInputException(
                    plugins.containsKey(plugin)
                            ? need + ", but the installed " + part(plugin, kind) + " does not offer it."
                            : need
                                    + ", which is not installed. Give its jar's folder with --plugins, or put the jar on the class path.");
        }
        String offering = find(kind, name).plugin();
        if (!offering.equals(plugin)) {
            throw new BadInputException(need + ", but the one installed is that of " + part(offering, kind) + ".");
        }
    }

    private static Map<String, Spec> needs(Spec options) {
        return options.find(NEEDS).map(Spec::entries).orElse(Map.of());
    }

    /** Makes an extension outside any problem. */
    public <T> ChosenExtension<T> create(ExtensionKind<T> kind, String name, Spec options) {
        return create(kind, name, options, Map.of());
    }

    /** Makes an extension. It must declare each of the options. */
    public <T> ChosenExtension<T> create(
            ExtensionKind<T> kind, String name, Spec options, Map<String, String> definitions) {
        Extension extension = find(kind, name);
        options.requireKeysAmong(optionNames(kind, name));
        Spec complete = Spec.EMPTY.at(options.path());
        for (Option option : extension.options()) {
            complete = complete.with(
                    option.name(),
                    options.find(option.name()).or(option::fallback).orElseGet(() -> options.get(option.name())));
        }
        ExtensionSettings settings = new ExtensionSettings(extension.plugin(), complete, definitions);
        T made = part(extension.plugin(), kind).make(kind, name, settings);
        if (made instanceof Manifold manifold && settings.hasConstrainedBase && !manifold.isConstrained()) {
            throw new BadInputException(
                    "The manifold " + Wording.quote(name) + " cannot follow a base that 'where' cuts down.");
        }
        // A model of a whole manifold does not mention constraints, and so opens in a release that has none.
        Spec recorded = settings.recorded()
                .keeping(key -> !(made instanceof Manifold && key.equals(Piece.CONSTRAINTS_OPTION))
                        || options.find(key).isPresent());
        return new ChosenExtension<>(made, new Recipe.Choice(name, extension.plugin(), extension.version(), recorded));
    }

    /** An extension's settings. They note each manifold of another plugin that it is made from. */
    private final class ExtensionSettings implements Settings {
        private final String plugin;
        private final Spec options;
        private final Map<String, String> definitions;
        private final Map<String, Object> foreign = new TreeMap<>();
        private boolean hasConstrainedBase;

        ExtensionSettings(String plugin, Spec options, Map<String, String> definitions) {
            this.plugin = plugin;
            this.options = options;
            this.definitions = definitions;
        }

        @Override
        public Spec get(String option) {
            return options.get(option);
        }

        @Override
        public Map<String, String> definitions() {
            return definitions;
        }

        @Override
        public Manifold manifold(String option) {
            ChosenExtension<Manifold> base = ExtensionCatalog.this.manifold(get(option), definitions);
            Recipe.Choice choice = base.choice();
            foreign.putAll(needs(choice.options()));
            if (!choice.plugin().equals(plugin)) {
                foreign.put(choice.name(), ImmutableMap.of("plugin", choice.plugin(), "version", choice.version()));
            }
            hasConstrainedBase |= base.extension().isConstrained();
            return base.extension();
        }

        Spec recorded() {
            return foreign.isEmpty() ? options : options.with(NEEDS, foreign);
        }
    }
}
