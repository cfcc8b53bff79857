package dev.epsnet.manifolds.cloud;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Places centres so that they divide points into compact groups. */
public final class Centres {
    private static final int ROUNDS = 20;

    private Centres() {}

    /** Up to that many centres, each the nearest to some point: chosen farthest first, then moved by rounds of k-means. */
    public static List<double[]> of(List<double[]> points, int count) {
        List<double[]> centres = farthestFirst(points, count);
        int dimension = points.get(0).length;
        for (int round = 0; round < ROUNDS; round++) {
            double[][] current = centres.toArray(double[][]::new);
            double[][] sums = new double[current.length][dimension];
            int[] members = new int[current.length];
            for (double[] point : points) {
                int nearest = nearest(current, point);
                Vectors.addTo(sums[nearest], 1, point);
                members[nearest]++;
            }
            centres = IntStream.range(0, current.length)
                    .filter(i -> members[i] > 0)
                    .mapToObj(i -> MathArrays.scale(1.0 / members[i], sums[i]))
                    .toList();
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
