package dev.epsnet.runtime.plugin;

import dev.epsnet.api.Recipe;

/**
 * An extension that has been made, with the record of how.
 *
 * @param <T> its interface
 */
public record Chosen<T>(T extension, Recipe.Choice choice) {}
