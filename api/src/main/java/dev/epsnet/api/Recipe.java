package dev.epsnet.api;

import dev.epsnet.api.spec.Spec;

/** The extensions that made a model. */
public record Recipe(Choice manifold, Choice construction, Choice backbone, Choice activation) {
    /** An extension, the plugin that provided it, and the value of each of its options. */
    public record Choice(String name, String plugin, String version, Spec options) {}
}
