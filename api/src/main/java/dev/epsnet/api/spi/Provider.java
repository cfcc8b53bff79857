package dev.epsnet.api.spi;

import java.util.List;
import java.util.function.Function;

/**
 * A named way to make an extension.
 *
 * @param description one line, for the list of plugins
 * @param factory is handed the declared options and no others, with defaults filled in
 * @param <T> the kind of extension
 */
public record Provider<T>(String name, String description, List<Option> options, Function<Settings, T> factory) {
    public Provider {
        if (!name.matches("[a-z][a-z0-9-]*")) {
            throw new IllegalArgumentException("an extension's name is lower-case letters, digits and '-': " + name);
        }
        options = List.copyOf(options);
    }
}
