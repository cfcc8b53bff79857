package dev.epsnet.runtime.internal.plugin;

import java.util.Optional;

/** An extension as a user names it: {@code name}, or {@code name:value}, in which the value sets its first option. */
public record ExtensionReference(String name, Optional<String> value) {
    public static ExtensionReference of(String text) {
        String[] parts = text.split(":", 2);
        return new ExtensionReference(parts[0], parts.length > 1 ? Optional.of(parts[1]) : Optional.empty());
    }
}
