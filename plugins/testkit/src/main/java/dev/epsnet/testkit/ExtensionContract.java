package dev.epsnet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Problem;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import dev.epsnet.runtime.plugin.Extension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * What every contract shares. The extension is made by name, as it is for a user.
 *
 * @param <T> the kind of extension
 */
public abstract class ExtensionContract<T> {
    private final ExtensionKind<T> kind;

    ExtensionContract(ExtensionKind<T> kind) {
        this.kind = kind;
    }

    /** The name of the extension under test. */
    protected abstract String name();

    /** The options with which to make it; by default none. */
    protected Spec options() {
        return Spec.EMPTY;
    }

    /** Plugins to install besides those on the class path; by default none. */
    protected List<Plugin> plugins() {
        return List.of();
    }

    /** A new instance of the extension. */
    protected final T extension() {
        return make(kind, name(), options());
    }

    /** An epsnet that has the extension. */
    protected final Epsnet epsnet() {
        return builder().create();
    }

    @Test
    public void itAndItsOptionsAreDescribed() {
        Extension listed = catalog().find(kind, name());
        assertThat(listed.description()).as("its description").isNotBlank().doesNotContain("\n");
        assertThat(listed.options()).extracting(Option::name).doesNotHaveDuplicates();
        assertThat(listed.options())
                .allSatisfy(option -> assertThat(option.description())
                        .as("the description of %s", option.name())
                        .isNotBlank());
    }

    final Epsnet.Builder builder() {
        Epsnet.Builder builder = Epsnet.builder();
        plugins().forEach(builder::plugin);
        return builder;
    }

    final <E> E make(ExtensionKind<E> wanted, String name, Spec options) {
        return catalog().create(wanted, name, options).extension();
    }

    /** The problem with this extension chosen, and its options set. */
    final Problem using(Problem problem) {
        Problem chosen = Problem.from(problem.spec().with(kind.label(), name()));
        for (Map.Entry<String, Spec> option : options().entries().entrySet()) {
            chosen = chosen.option(option.getKey(), option.getValue());
        }
        return chosen;
    }

    private ExtensionCatalog catalog() {
        return epsnet().service(ExtensionCatalog.class);
    }
}
