package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** The region near some points: a union of balls, with each column measured in its own deviations. */
public final class DataVicinity {
    private static final int MAX_CLUSTERS = 128;
    private static final int POINTS_PER_CLUSTER = 20;
    private static final int SAMPLE = 10_000;

    /** A ball is this many times as wide as its points need. */
    private static final double MARGIN = 1.25;

    /** A point this many times as far from its centre as most is a stray, which gets a ball of its own. */
    private static final double STRAY = 2;

    private static final double MOST = 0.9;

    /** A column that never varied counts as having varied by at most this fraction of its value. */
    private static final double CONSTANT_SPREAD = 0.01;

    private final double[] origin;
    private final double[] factors;
    private final double[][] centres;
    private final double[] radii;
    private final SquaredDistances distances;
    private final NearestNeighbours neighbours;

    /** A point is inside if, less the origin and times the factors, it is within its radius of some centre. */
    private DataVicinity(double[] origin, double[] factors, double[][] centres, double[] radii) {
        if (factors.length != origin.length
                || radii.length != centres.length
                || radii.length == 0
                || origin.length == 0
                || Arrays.stream(centres).anyMatch(centre -> centre.length != origin.length)) {
            throw new IllegalArgumentException("a vicinity's balls must fit its inputs");
        }
        this.origin = origin;
        this.factors = factors;
        this.centres = centres;
        this.radii = radii;
        this.distances = new SquaredDistances(centres);
        this.neighbours = new NearestNeighbours(Arrays.asList(centres));
    }

    /** A region that holds all the points. */
    public static DataVicinity of(double[][] points, Workers workers) {
        ColumnStatistics columns = new ColumnStatistics(points);
        double[] factors = factors(columns);
        double[][] scaled = columns.centred(points, factors);
        double[][] sample = Matrices.at(scaled, OrderStatistics.drawn(SAMPLE, scaled.length, new SplittableRandom(0)));
        double[][] means =
                KMeans.of(sample, Math.min(MAX_CLUSTERS, 1 + points.length / POINTS_PER_CLUSTER), 0, workers);
        int[] nearest = new SquaredDistances(means).nearest(scaled, workers);
        double[] offsets = new double[points.length];
        Arrays.setAll(offsets, point -> MathArrays.distance(scaled[point], means[nearest[point]]));
        double usual = Math.max(OrderStatistics.quantile(offsets, 0.5), 1e-3);
        double limit = Math.max(
                STRAY * OrderStatistics.quantile(offsets, MOST),
                OrderStatistics.smallest(offsets, Math.max(points.length / 2, points.length - 1 - MAX_CLUSTERS)));
        double[] reaches = Vectors.filled(means.length, usual);
        List<double[]> centres = new ArrayList<>(List.of(means));
        for (int point = 0; point < points.length; point++) {
            if (offsets[point] > limit) {
                centres.add(scaled[point]);
            } else {
                reaches[nearest[point]] = Math.max(reaches[nearest[point]], offsets[point]);
            }
        }
        double[] radii = new double[centres.size()];
        Arrays.setAll(radii, ball -> MARGIN * (ball < means.length ? reaches[ball] : usual));
        return new DataVicinity(columns.means(), factors, centres.toArray(double[][]::new), radii);
    }

    private static double[] factors(ColumnStatistics columns) {
        double[] factors = columns.standardising();
        double[] means = columns.means();
        double largest =
                Math.max(Double.MIN_NORMAL, Arrays.stream(factors).max().orElseThrow());
        Arrays.setAll(
                factors,
                j -> factors[j] > 0
                        ? factors[j]
                        : Math.max(
                                largest, Math.abs(means[j]) > 1e-100 ? 1 / (CONSTANT_SPREAD * Math.abs(means[j])) : 0));
        return factors;
    }

    /** Whether each point is inside. One with a NaN or infinite coordinate is not. */
    public boolean[] contains(double[][] points, Workers workers) {
        double[][] scaled = Matrices.map(points, point -> ColumnStatistics.centred(point, origin, factors));
        // Most points are in the first ball that is tried, and only the others are measured against all.
        int[] balls = neighbours.near(scaled);
        boolean[] inside = new boolean[points.length];
        for (int point = 0; point < inside.length; point++) {
            int ball = balls[point];
            inside[point] = Vectors.squaredDistance(scaled[point], centres[ball]) <= radii[ball] * radii[ball];
        }
        int[] doubtful = IntStream.range(0, points.length)
                .filter(point -> !inside[point])
                .toArray();
        double[][] others = Matrices.at(scaled, doubtful);
        distances.from(others, workers, (other, shifted) -> {
            double shift = Vectors.dot(others[other], others[other]);
            int point = doubtful[other];
            for (int ball = 0; ball < radii.length && !inside[point]; ball++) {
                inside[point] = shifted[ball] + shift <= radii[ball] * radii[ball];
            }
        });
        return inside;
    }

    /** Up to that many points inside, which are typical of the data. */
    public double[][] landmarks(int count) {
        return Arrays.stream(centres)
                .limit(count)
                .map(centre -> MathArrays.ebeAdd(origin, MathArrays.ebeDivide(centre, factors)))
                .toArray(double[][]::new);
    }

    /** The origin, the factors, the radii and then each centre. */
    public List<double[]> toArrays() {
        return Stream.concat(Stream.of(origin, factors, radii), Arrays.stream(centres))
                .map(double[]::clone)
                .toList();
    }

    /** The inverse of {@link #toArrays()}. */
    public static DataVicinity fromArrays(List<double[]> arrays) {
        return new DataVicinity(
                arrays.get(0), arrays.get(1), arrays.subList(3, arrays.size()).toArray(double[][]::new), arrays.get(2));
    }

    public int inputs() {
        return origin.length;
    }
}
