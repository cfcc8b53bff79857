package dev.epsnet.api.spi;

import dev.epsnet.api.spec.Spec;
import java.util.Optional;

/**
 * A setting that an extension declares.
 *
 * @param fallback its value when none is given; without one it is required
 */
public record Option(String name, String description, Optional<Spec> fallback) {
    public static Option required(String name, String description) {
        return new Option(name, description, Optional.empty());
    }

    public static Option optional(String name, String description, Object fallback) {
        return new Option(name, description, Optional.of(Spec.of(fallback)));
    }
}
