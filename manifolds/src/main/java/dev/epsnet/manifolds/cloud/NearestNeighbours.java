package dev.epsnet.manifolds.cloud;

import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Finds nearest points through a vantage-point tree, whose cost follows the points' intrinsic dimension and not the
 * number of their coordinates.
 */
public final class NearestNeighbours {
    private final List<double[]> points;

    /** Each stretch starts with its vantage point; the nearer half of the rest follows, then the farther. */
    private final Integer[] order;

    private final double[] radii;

    public NearestNeighbours(List<double[]> points) {
        this.points = List.copyOf(points);
        this.order = IntStream.range(0, points.size()).boxed().toArray(Integer[]::new);
        this.radii = new double[points.size()];
        build(0, points.size(), new double[points.size()]);
    }

    private void build(int from, int to, double[] distances) {
        if (to - from < 2) {
            return;
        }
        // The last point is the farthest from the parent's vantage point, and an outlying point divides best.
        Collections.swap(Arrays.asList(order), from, to - 1);
        for (int i = from + 1; i < to; i++) {
            distances[order[i]] = MathArrays.distance(points.get(order[from]), points.get(order[i]));
        }
        Arrays.sort(order, from + 1, to, Comparator.comparingDouble(index -> distances[index]));
        int middle = (from + 1 + to) / 2;
        radii[from] = distances[order[middle]];
        build(from + 1, middle, distances);
        build(middle, to, distances);
    }

    /** The indices of up to that many points, nearest first. */
    public int[] nearest(double[] query, int count) {
        PriorityQueue<FoundNeighbour> found =
                new PriorityQueue<>(Comparator.comparingDouble(entry -> -entry.distance()));
        search(0, order.length, query, count, found);
        int[] indices = new int[found.size()];
        for (int i = indices.length - 1; i >= 0; i--) {
            indices[i] = found.remove().index();
        }
        return indices;
    }

    private void search(int from, int to, double[] query, int count, PriorityQueue<FoundNeighbour> found) {
        if (from == to) {
            return;
        }
        double distance = Math.sqrt(Vectors.squaredDistance(query, points.get(order[from])));
        if (found.size() < count || distance < found.element().distance()) {
            found.add(new FoundNeighbour(order[from], distance));
            if (found.size() > count) {
                found.remove();
            }
        }
        int middle = (from + 1 + to) / 2;
        boolean inside = distance < radii[from];
        search(inside ? from + 1 : middle, inside ? middle : to, query, count, found);
        if (found.size() < count
                || Math.abs(distance - radii[from]) < found.element().distance()) {
            search(inside ? middle : from + 1, inside ? to : middle, query, count, found);
        }
    }

    private record FoundNeighbour(int index, double distance) {}
}
