package dev.epsnet.approximators.fit;

import java.util.List;

/**
 * One target's model: a weighted mean of covers that share a metric.
 *
 * @param weights one for each cover, summing to 1
 * @param tolerance how far the network may depart from the exact polynomials
 */
public record Regression(Metric metric, List<Cover> covers, List<Double> weights, double tolerance) {
    public Regression {
        covers = List.copyOf(covers);
        weights = List.copyOf(weights);
    }
}
