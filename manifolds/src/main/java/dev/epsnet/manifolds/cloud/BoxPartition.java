package dev.epsnet.manifolds.cloud;

import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts space into boxes that each hold one of some points. The point of a query's box is a near one, though not always
 * the nearest, and is found far sooner than {@link NearestNeighbours} finds that.
 */
public final class BoxPartition {
    /** Only points that crowd together ever more closely would be cut more often. */
    private static final int MAX_DEPTH = 64;

    private final int[] axes;
    private final double[] cuts;

    /** Below and then above each cut: the number of the next cut, or the complement of a point's index. */
    private final int[] sides;

    private final int root;
    private int cutCount;

    public BoxPartition(List<double[]> points) {
        this.axes = new int[points.size()];
        this.cuts = new double[points.size()];
        this.sides = new int[2 * points.size()];
        this.root = cut(
                points.toArray(double[][]::new),
                IntStream.range(0, points.size()).toArray(),
                0,
                points.size(),
                0);
    }

    /** For each query, the index of the point whose box holds it. */
    public int[] near(double[][] queries) {
        int[] nodes = new int[queries.length];
        Arrays.fill(nodes, root);
        // All go down a level together, so that none waits for the memory that its last choice needs.
        boolean anyLeft = root >= 0;
        while (anyLeft) {
            anyLeft = descend(queries, nodes);
        }
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = ~nodes[i];
        }
        return nodes;
    }

    private boolean descend(double[][] queries, int[] nodes) {
        int signs = -1;
        for (int i = 0; i < nodes.length; i++) {
            int node = nodes[i];
            if (node >= 0) {
                // The sign bit picks the side, since a branch would be guessed wrongly half the time.
                int side = (int) (Double.doubleToRawLongBits(cuts[node] - queries[i][axes[node]]) >>> (Long.SIZE - 1));
                nodes[i] = sides[2 * node + side];
                signs &= nodes[i];
            }
        }
        return signs >= 0;
    }

    /** Halves the widest side of the bounds of a stretch of the points, and goes on in each half. */
    private int cut(double[][] points, int[] order, int from, int to, int depth) {
        double[] low = points[order[from]].clone();
        double[] high = low.clone();
        for (int i = from + 1; i < to; i++) {
            Vectors.include(low, high, points[order[i]]);
        }
        int axis = 0;
        for (int other = 1; other < low.length; other++) {
            axis = high[other] - low[other] > high[axis] - low[axis] ? other : axis;
        }
        double middle = low[axis] / 2 + high[axis] / 2;
        int above = moveForward(points, order, from, to, axis, middle);
        if (above == from || above == to || depth == MAX_DEPTH) {
            return ~order[from];
        }
        int node = cutCount++;
        axes[node] = axis;
        cuts[node] = middle;
        sides[2 * node] = cut(points, order, from, above, depth + 1);
        sides[2 * node + 1] = cut(points, order, above, to, depth + 1);
        return node;
    }

    /** Puts first the points that are not above the cut, and returns where the others start. */
    private static int moveForward(double[][] points, int[] order, int from, int to, int axis, double cut) {
        int above = from;
        for (int i = from; i < to; i++) {
            int point = order[i];
            if (points[point][axis] <= cut) {
                order[i] = order[above];
                order[above++] = point;
            }
        }
        return above;
    }
}
