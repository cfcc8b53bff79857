package dev.epsnet.api.spi;

import dev.epsnet.api.spec.Spec;
import java.util.Optional;

/**
 * A setting that an extension declares.
 *
 * @param fallback its value when none is given; without one it is required
 */
public record Option(String name, String description, Optional<Spec> fallback) {
    static final String AUTOMATIC = "auto";

    public static Option required(String name, String description) {
        return new Option(name, description, Optional.empty());
    }

    /** An option that the extension decides for itself unless it is given. Read it with {@link Settings#given}. */
    public static Option automatic(String name, String description) {
        return optional(name, description, AUTOMATIC);
    }

    public static Option optional(String name, String description, Object fallback) {
        return new Option(name, description, Optional.of(Spec.of(fallback)));
    }
}
