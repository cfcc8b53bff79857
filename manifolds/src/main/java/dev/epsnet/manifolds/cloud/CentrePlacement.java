package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Places centres so that they divide points into compact groups. */
public final class CentrePlacement {
    private static final int ROUNDS = 20;

    private CentrePlacement() {}

    /** Up to that many centres, each the nearest to some point: chosen farthest first, then moved by rounds of k-means. */
    public static List<double[]> of(List<double[]> points, int count) {
        List<double[]> centres = farthestFirst(points, count);
        double[][] all = points.toArray(double[][]::new);
        for (int round = 0; round < ROUNDS; round++) {
            double[][] current = centres.toArray(double[][]::new);
            centres = KMeans.moved(
                    all,
                    points.stream().mapToInt(point -> nearest(current, point)).toArray(),
                    current.length);
        }
        double[][] moved = centres.toArray(double[][]::new);
        return points.stream()
                .mapToInt(point -> nearest(moved, point))
                .distinct()
                .sorted()
                .mapToObj(i -> moved[i])
                .toList();
    }

    private static int nearest(double[][] centres, double[] point) {
        Interruption.check();
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < centres.length; i++) {
            double distance = Vectors.squaredDistance(centres[i], point);
            if (distance < least) {
                least = distance;
                nearest = i;
            }
        }
        return nearest;
    }

    private static List<double[]> farthestFirst(List<double[]> points, int count) {
        List<double[]> centres = new ArrayList<>();
        double[] distances = new double[points.size()];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        int farthest = 0;
        while (centres.size() < count && distances[farthest] > 0) {
            Interruption.check();
            double[] centre = points.get(farthest);
            centres.add(centre);
            for (int i = 0; i < distances.length; i++) {
                distances[i] = Math.min(distances[i], Vectors.squaredDistance(centre, points.get(i)));
            }
            for (int i = 0; i < distances.length; i++) {
                farthest = distances[i] > distances[farthest] ? i : farthest;
            }
        }
        return centres;
    }
}
