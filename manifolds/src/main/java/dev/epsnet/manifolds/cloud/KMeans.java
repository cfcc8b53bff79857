package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Many centres, roughly and quickly. They follow the points' density, where {@link CentrePlacement} seeks their extremes. */
public final class KMeans {
    private static final int ROUNDS = 3;

    private KMeans() {}

    /** Up to that many means of the points, which should be centred, in random order. */
    public static double[][] of(double[][] points, int count, long seed, Workers workers) {
        double[][] means = Arrays.stream(OrderStatistics.drawn(count, points.length, new SplittableRandom(seed)))
                .mapToObj(point -> points[point])
                .toArray(double[][]::new);
        for (int round = 0; round < ROUNDS; round++) {
            means = moved(points, new SquaredDistances(means).nearest(points, workers), means.length)
                    .toArray(double[][]::new);
        }
        return means;
    }

    /** The mean of the points of each centre that has any. */
    static List<double[]> moved(double[][] points, int[] centreOf, int centres) {
        double[][] sums = new double[centres][points[0].length];
        int[] members = new int[centres];
        for (int point = 0; point < points.length; point++) {
            Vectors.addTo(sums[centreOf[point]], 1, points[point]);
            members[centreOf[point]]++;
        }
        return IntStream.range(0, centres)
                .filter(i -> members[i] > 0)
                .mapToObj(i -> MathArrays.scale(1.0 / members[i], sums[i]))
                .toList();
    }
}
