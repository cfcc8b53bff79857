package dev.epsnet.api.network;

/**
 * How large a literal network is.
 *
 * @param weights its nonzero weights and biases
 * @param neurons its hidden neurons
 * @param depth its affine layers, the last one included
 * @param largestWeight the largest absolute value of a weight or bias
 */
public record NetworkSize(long weights, long neurons, int depth, double largestWeight) {}
