package dev.epsnet.api;

/**
 * How large a network would be.
 *
 * @param weights no fewer than its nonzero weights and biases
 * @param exact whether the network had to be worked out in full, so that {@code weights} is the very count
 */
public record DryRun(long weights, long neurons, int depth, boolean exact, Recipe recipe) {}
