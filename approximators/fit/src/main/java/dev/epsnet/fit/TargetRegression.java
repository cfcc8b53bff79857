package dev.epsnet.fit;

import java.util.List;

/**
 * One target's model: a weighted mean of covers that share a metric.
 *
 * @param weights one for each cover, summing to 1
 * @param tolerance how far the network may depart from the exact polynomials
 */
public record TargetRegression(LearnedMetric metric, List<ChartCover> covers, List<Double> weights, double tolerance) {
    public TargetRegression {
        covers = List.copyOf(covers);
        weights = List.copyOf(weights);
    }
}
