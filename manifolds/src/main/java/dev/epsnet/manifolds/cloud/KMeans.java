package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Divides points into compact groups, by Lloyd's rounds: each centre moves to the mean of the points nearest to it. */
public final class KMeans {
    private static final int ROUGH_ROUNDS = 3;
    private static final int EVEN_ROUNDS = 20;

    private KMeans() {}

    /** Up to that many centres, found quickly and in random order, that follow the density of some centred points. */
    public static double[][] of(double[][] points, int count, long seed, Workers workers) {
        int[] starts = OrderStatistics.drawn(count, points.length, new SplittableRandom(seed));
        return moved(Matrices.at(points, starts), points, ROUGH_ROUNDS, workers);
    }

    /** Up to that many centres, each the nearest to some point, that cover the points evenly out to their extremes. */
    public static List<double[]> even(List<double[]> points, int count) {
        double[] origin = points.get(0);
        double[][] offsets = Matrices.offsets(points.toArray(double[][]::new), origin);
        double[][] centres = moved(farthestFirst(offsets, count), offsets, EVEN_ROUNDS, Workers.SERIAL);
        return Arrays.stream(new SquaredDistances(centres).nearest(offsets, Workers.SERIAL))
                .distinct()
                .sorted()
                .mapToObj(used -> MathArrays.ebeAdd(origin, centres[used]))
                .toList();
    }

    /** The centres after that many rounds. One that is nearest to no point is dropped. */
    private static double[][] moved(double[][] centres, double[][] points, int rounds, Workers workers) {
        if (rounds == 0) {
            return centres;
        }
        int[] nearest = new SquaredDistances(centres).nearest(points, workers);
        double[][] sums = new double[centres.length][points[0].length];
        int[] members = new int[centres.length];
        for (int point = 0; point < points.length; point++) {
            Vectors.addTo(sums[nearest[point]], 1, points[point]);
            members[nearest[point]]++;
        }
        int[] used = IntStream.range(0, sums.length).filter(i -> members[i] > 0).toArray();
        return moved(
                Matrices.scaled(i -> 1.0 / members[used[i]], Matrices.at(sums, used)), points, rounds - 1, workers);
    }

    private static double[][] farthestFirst(double[][] points, int count) {
        List<double[]> centres = new ArrayList<>();
        double[] distances = Vectors.filled(points.length, Double.POSITIVE_INFINITY);
        for (int farthest = 0; centres.size() < count && distances[farthest] > 0; ) {
            Interruption.check();
            double[] centre = points[farthest];
            centres.add(centre);
            Arrays.setAll(distances, i -> Math.min(distances[i], Vectors.squaredDistance(centre, points[i])));
            farthest = OrderStatistics.least(MathArrays.scale(-1, distances));
        }
        return centres.toArray(double[][]::new);
    }
}
