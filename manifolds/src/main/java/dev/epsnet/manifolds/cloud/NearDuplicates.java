package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Finds points that repeat others, exactly or nearly, in time that is about linear in their number. */
public final class NearDuplicates {
    /** Points are near-duplicates if the next nearest is this many times as far as the farthest of them. */
    private static final double GAP = 5;

    private static final int MOST_REPLICATES = 32;

    /** Distances are compared within the leaves of random trees. One tree may part two replicates; two hardly will. */
    private static final int LEAF_POINTS = 256;

    private static final int TREES = 2;

    private final double[][] points;
    private final int[] parents;

    private NearDuplicates(double[][] points, int[] parents) {
        this.points = points;
        this.parents = parents;
    }

    /** For each point, the first that equals it. */
    static int[] exact(double[][] points) {
        Map<PointKey, Integer> firsts = new HashMap<>();
        return IntStream.range(0, points.length)
                .map(point -> firsts.computeIfAbsent(new PointKey(points[point]), unseen -> point))
                .toArray();
    }

    /** The points that are the first of their kind, given the first for each point. */
    static int[] firsts(int[] firstOf) {
        return IntStream.range(0, firstOf.length)
                .filter(point -> firstOf[point] == point)
                .toArray();
    }

    /** For each point, the first in its group of replicates. Each column is measured in its own deviations. */
    public static int[] near(double[][] points, Workers workers) {
        int[] firsts = exact(points);
        int[] distinct = firsts(firsts);
        ColumnStatistics columns = new ColumnStatistics(points);
        NearDuplicates groups = new NearDuplicates(columns.centred(points, columns.standardising()), firsts);
        List<int[]> leaves = workers
                .map(
                        IntStream.range(0, TREES).boxed().toList(),
                        tree -> groups.leaves(distinct, new SplittableRandom(tree)))
                .stream()
                .flatMap(List::stream)
                .toList();
        workers.map(leaves, groups::replicates).forEach(pairs -> pairs.forEach(pair -> groups.join(pair[0], pair[1])));
        return IntStream.range(0, points.length).map(groups::root).toArray();
    }

    /** Halves the points across the line through two of them, again and again. */
    private List<int[]> leaves(int[] members, SplittableRandom random) {
        Interruption.check();
        if (members.length <= LEAF_POINTS) {
            return List.of(members);
        }
        int[] ends = OrderStatistics.drawn(2, members.length, random);
        double[] direction = MathArrays.ebeSubtract(points[members[ends[0]]], points[members[ends[1]]]);
        double[] along = Arrays.stream(members)
                .mapToDouble(point -> Vectors.dot(points[point], direction))
                .toArray();
        double median = OrderStatistics.quantile(along, 0.5);
        int[] halved = IntStream.concat(
                        IntStream.range(0, along.length).filter(i -> along[i] < median),
                        IntStream.range(0, along.length).filter(i -> along[i] >= median))
                .map(i -> members[i])
                .toArray();
        List<int[]> leaves = new ArrayList<>(leaves(Arrays.copyOf(halved, halved.length / 2), random));
        leaves.addAll(leaves(Arrays.copyOfRange(halved, halved.length / 2, halved.length), random));
        return leaves;
    }

    private List<int[]> replicates(int[] leaf) {
        double[][] own = Matrices.offsets(Matrices.at(points, leaf), points[leaf[0]]);
        List<int[]> pairs = new ArrayList<>();
        new SquaredDistances(own).from(own, Workers.SERIAL, (point, distances) -> {
            double shift = Vectors.dot(own[point], own[point]);
            int[] nearest = OrderStatistics.lowest(distances, 1 + Math.min(MOST_REPLICATES, leaf.length / 4));
            int count = nearest.length - 1;
            while (count > 1
                    && distances[nearest[count]] + shift <= GAP * GAP * (distances[nearest[count - 1]] + shift)) {
                count--;
            }
            Arrays.stream(nearest, 0, count)
                    .filter(other -> other != point)
                    .forEach(other -> pairs.add(new int[] {leaf[point], leaf[other]}));
        });
        return pairs;
    }

    private void join(int first, int second) {
        parents[Math.max(root(first), root(second))] = Math.min(root(first), root(second));
    }

    private int root(int point) {
        int root = point;
        while (parents[root] != root) {
            root = parents[root];
        }
        return root;
    }

    private record PointKey(double[] point) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof PointKey that && Arrays.equals(point, that.point);
        }

        @Override
        public int hashCode() {
            // The low bits of round numbers are all zero, so the usual hash would collide.
            long hash = 0;
            for (double value : point) {
                hash = Long.rotateLeft(hash ^ Double.doubleToLongBits(value), 29) * 0x9E37_79B9_7F4A_7C15L;
            }
            return Long.hashCode(hash);
        }
    }
}
