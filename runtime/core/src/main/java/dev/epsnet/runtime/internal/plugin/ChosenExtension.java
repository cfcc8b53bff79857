package dev.epsnet.runtime.internal.plugin;

import dev.epsnet.api.Recipe;

/**
 * An extension that has been made, with the record of how.
 *
 * @param <T> its interface
 */
public record ChosenExtension<T>(T extension, Recipe.Choice choice) {}
