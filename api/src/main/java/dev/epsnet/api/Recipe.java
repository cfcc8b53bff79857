package dev.epsnet.api;

import dev.epsnet.api.spec.Spec;
import java.util.Optional;

/**
 * The extensions that made a model.
 *
 * @param details what the construction and the backbone report of their work, by name
 */
public record Recipe(
        Choice manifold,
        Choice construction,
        Choice backbone,
        Choice activation,
        Optional<Choice> functionClass,
        Spec details) {
    /** An extension, the plugin that provided it, and the value of each of its options. */
    public record Choice(String name, String plugin, String version, Spec options) {}
}
