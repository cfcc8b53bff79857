package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Finds near points through a tree of cuts across the axes. Searches pass over branches by the balls that hold them, so
 * their cost follows the points' intrinsic dimension and not the number of their coordinates.
 */
public final class NearestNeighbours {
    /** Only points that crowd together ever more closely are cut more often. They are then halved as they come. */
    private static final int MAX_DEPTH = 64;

    private final double[][] points;
    private final int[] axes;
    private final double[] cuts;

    /** Below and then above each cut, a branch: the number of the next cut, or the complement of a point's index. */
    private final int[] sides;

    /** For each cut, a ball that holds its points. */
    private final double[][] centres;

    private final double[] radii;
    private final int root;
    private int cutCount;

    public NearestNeighbours(List<double[]> points) {
        this.points = points.toArray(double[][]::new);
        this.axes = new int[points.size()];
        this.cuts = new double[points.size()];
        this.sides = new int[2 * points.size()];
        this.centres = new double[points.size()][];
        this.radii = new double[points.size()];
        this.root = branch(IntStream.range(0, points.size()).toArray(), 0);
    }

    /** Halves the widest side of the box around those points, and goes on in each half. */
    private int branch(int[] members, int depth) {
        if (members.length == 1) {
            return ~members[0];
        }
        List<Interval> box = BoundingBox.of(List.of(Matrices.at(points, members)));
        int node = cutCount++;
        int axis = OrderStatistics.least(
                box.stream().mapToDouble(side -> -side.width()).toArray());
        axes[node] = axis;
        cuts[node] = box.get(axis).middle();
        centres[node] = box.stream().mapToDouble(Interval::middle).toArray();
        int below = 0;
        for (int i = 0; i < members.length; i++) {
            int point = members[i];
            radii[node] = Math.max(radii[node], MathArrays.distance(centres[node], points[point]));
            if (points[point][axis] <= cuts[node]) {
                members[i] = members[below];
                members[below++] = point;
            }
        }
        int split = below == members.length || depth >= MAX_DEPTH ? members.length / 2 : below;
        sides[2 * node] = branch(Arrays.copyOf(members, split), depth + 1);
        sides[2 * node + 1] = branch(Arrays.copyOfRange(members, split, members.length), depth + 1);
        return node;
    }

    /** For each query, the index of the point on its side of every cut: a near one, found far sooner than the nearest. */
    public int[] near(double[][] queries) {
        int[] nodes = new int[queries.length];
        Arrays.fill(nodes, root);
        // All go down a level together, so that none waits for the memory that its last choice needs.
        for (int signs = root; signs >= 0; ) {
            signs = -1;
            for (int i = 0; i < nodes.length; i++) {
                if (nodes[i] >= 0) {
                    nodes[i] = sides[2 * nodes[i] + side(nodes[i], queries[i])];
                    signs &= nodes[i];
                }
            }
        }
        Arrays.setAll(nodes, i -> ~nodes[i]);
        return nodes;
    }

    /** 0 below the cut and 1 above. The sign bit tells, since a jump would be guessed wrongly half the time. */
    private int side(int node, double[] query) {
        return (int) (Double.doubleToRawLongBits(cuts[node] - query[axes[node]]) >>> (Long.SIZE - 1));
    }

    /** The indices of up to that many points, nearest first. */
    public int[] nearest(double[] query, int count) {
        Queue<FoundNeighbour> found = new PriorityQueue<>(Comparator.comparingDouble(each -> -each.distance()));
        search(root, query, count, found);
        int[] indices = new int[found.size()];
        for (int i = indices.length - 1; i >= 0; i--) {
            indices[i] = found.remove().index();
        }
        return indices;
    }

    private void search(int node, double[] query, int count, Queue<FoundNeighbour> found) {
        double least = node < 0
                ? MathArrays.distance(query, points[~node])
                : MathArrays.distance(query, centres[node]) - radii[node];
        if (found.size() == count && least >= found.element().distance()) {
            return;
        }
        if (node >= 0) {
            search(sides[2 * node + side(node, query)], query, count, found);
            search(sides[2 * node + 1 - side(node, query)], query, count, found);
        } else {
            found.add(new FoundNeighbour(~node, least));
            if (found.size() > count) {
                found.remove();
            }
        }
    }

    private record FoundNeighbour(int index, double distance) {}
}
