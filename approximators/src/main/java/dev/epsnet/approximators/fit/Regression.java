package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Vectors;
import java.io.Serializable;
import java.util.List;

/**
 * One target's model: a weighted mean of covers that share a metric.
 *
 * @param weights one for each cover, summing to 1
 * @param tolerance how far the network may depart from the exact polynomials
 */
public record Regression(Metric metric, List<Cover> covers, List<Double> weights, double tolerance)
        implements Serializable {
    public Regression {
        covers = List.copyOf(covers);
        weights = List.copyOf(weights);
    }

    /** The value at each point, with exact products. */
    public double[] values(double[][] points, Workers workers) {
        double[][] coordinates = metric.projection.of(points);
        double[] values = new double[points.length];
        for (int cover = 0; cover < covers.size(); cover++) {
            Vectors.addTo(values, weights.get(cover), covers.get(cover).values(coordinates, workers));
        }
        return values;
    }
}
