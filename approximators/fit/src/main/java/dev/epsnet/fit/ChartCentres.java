package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.KMeans;
import dev.epsnet.manifolds.cloud.OverlappingCells;
import dev.epsnet.manifolds.cloud.SquaredDistances;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where the charts of one cover lie: a centre and a reach for each, as {@link OverlappingCells} describes.
 */
public record ChartCentres(double[][] places, double[] reaches) implements Serializable {

    /** Distances are measured in the widest coordinates alone. The others are mostly noise, and would cost time. */
    private static final int COORDINATES = 24;

    /** A chart holds at least this many times the points that are nearest to it. */
    private static final double LEAST_OVERLAP = 1.5;

    /** A smaller reach, as a fraction of the points' variance, would be lost in the rounding of the gaps. */
    private static final double LEAST_REACH = 1e-9;

    /**
     * Places up to that many centres among sample points, which are in a metric's coordinates.
     *
     * @param share the fraction of all points that each chart should hold
     */
    static ChartCentres place(double[][] points, int count, double share, long seed, Workers workers) {
        double[][] sample = Matrices.map(points, point -> Arrays.copyOf(point, Math.min(point.length, COORDINATES)));
        double[][] means = KMeans.of(sample, count, seed, workers);
        int[] nearest = new SquaredDistances(means).nearest(sample, workers);
        int[] counts = new int[means.length];
        double[] least = new double[sample.length];
        for (int point = 0; point < sample.length; point++) {
            counts[nearest[point]]++;
            least[point] = Vectors.squaredDistance(sample[point], means[nearest[point]]);
        }
        int[] used = IntStream.range(0, means.length).filter(i -> counts[i] > 0).toArray();
        double[][] places = Matrices.at(means, used);
        double[] reaches = new double[places.length];
        new SquaredDistances(sample).from(places, workers, (centre, gaps) -> {
            double shift = Vectors.dot(places[centre], places[centre]);
            for (int point = 0; point < gaps.length; point++) {
                gaps[point] += shift - least[point];
            }
            int held = (int) Math.max(share * sample.length, Math.ceil(LEAST_OVERLAP * counts[used[centre]]));
            reaches[centre] = Math.max(LEAST_REACH, OrderStatistics.smallest(gaps, Math.min(held, gaps.length - 1)));
        });
        return new ChartCentres(places, places.length == 1 ? new double[] {1} : reaches);
    }

    public int size() {
        return places.length;
    }

    /** Which of some points, in the metric's coordinates, each chart holds. */
    public OverlappingCells members(double[][] points, Workers workers) {
        return new OverlappingCells(places, reaches, points, workers);
    }
}
