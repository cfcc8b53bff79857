package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.NearestNeighbours;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Many sites of a manifold, the seeds, from which to look for the point nearest to a goal. What is known of each is worked out when
 * first needed. Threads that race to do so get the same answer, so they need no lock.
 */
final class StartingSites {
    /** Other sheets, parts of the manifold that pass close by, are looked for among this many of the nearest seeds. */
    static final int TRIED = 24;

    private static final int PER_DIMENSION = 2048;
    private static final int MAX_NUMBERS = 1 << 22;

    /** A seed's inverse is trusted out to this share of the distance at which it has been tried. */
    private static final double TRUSTED = 0.7;

    private static final int TRIAL_STEPS = 8;

    private final ManifoldDomain domain;
    private final double resolution;
    private final List<Site> sites;
    private final List<double[]> points;
    private final NearestNeighbours neighbours;
    private final AtomicReferenceArray<double @Nullable []> inverses;
    private final AtomicReferenceArray<@Nullable Double> trustedRadii;

    /** Sheets count as one where they are less than {@code resolution} apart. */
    StartingSites(ManifoldDomain domain, double resolution) {
        int count = (int) Math.min(
                (long) PER_DIMENSION * domain.dimension() * domain.dimension(),
                MAX_NUMBERS / (domain.manifold().coordinates().size() + domain.dimension()));
        this.domain = domain;
        this.resolution = resolution;
        // None is on an edge, since a whole edge may be one point, a pole, and would then crowd out all others.
        this.sites = domain.randomSites(new SplittableRandom(0)).limit(count).toList();
        this.points = sites.stream().map(domain::coordinates).toList();
        this.neighbours = new NearestNeighbours(points);
        this.inverses = new AtomicReferenceArray<>(count);
        this.trustedRadii = new AtomicReferenceArray<>(count);
    }

    Site site(int seed) {
        return sites.get(seed);
    }

    /** For each goal, a seed that is near it, though perhaps not the nearest. */
    int[] near(double[][] goals) {
        return neighbours.near(goals);
    }

    /** Up to that many seeds, nearest first. */
    int[] nearest(double[] goal, int count) {
        return neighbours.nearest(goal, count);
    }

    /** Walks from each seed toward its goal, on a manifold of one piece. */
    BatchedDescent walk(int[] seeds, double[][] goals, int steps) {
        return new BatchedDescent(domain.piece(0), inverses(seeds), goals, steps);
    }

    private double[][] inverses(int[] seeds) {
        double[][] found = new double[seeds.length][];
        for (int i = 0; i < found.length; i++) {
            double[] known = inverses.get(seeds[i]);
            found[i] = known == null ? invert(seeds[i]) : known;
        }
        return found;
    }

    private double[] invert(int seed) {
        double[] inverse = new LocalInverse(domain.piece(0)).at(site(seed).parameters());
        inverses.set(seed, inverse);
        return inverse;
    }

    /** Whether a walk from the seed finds all of the manifold that is as near as the goal: no other sheet, fold or pole is. */
    boolean isTrustedAt(int seed, double[] goal) {
        Double radius = trustedRadii.get(seed);
        if (radius == null) {
            radius = trustedRadius(seed);
            trustedRadii.set(seed, radius);
        }
        return MathArrays.distance(points.get(seed), goal) < radius;
    }

    private double trustedRadius(int seed) {
        double[][] others = Arrays.stream(nearest(points.get(seed), TRIED))
                .mapToObj(points::get)
                .toArray(double[][]::new);
        double radius = MathArrays.distance(points.get(seed), others[others.length - 1]);
        int[] starts = new int[others.length];
        Arrays.fill(starts, seed);
        BatchedDescent walk = walk(starts, others, TRIAL_STEPS);
        boolean findsAll = IntStream.range(0, others.length)
                .allMatch(i -> MathArrays.distance(walk.reached(i), others[i]) <= resolution);
        return findsAll ? TRUSTED * radius : 0;
    }

    /** Whether a descent from one would end where one from the other does. */
    boolean areAdjacent(Site first, Site second) {
        List<Interval> box = domain.piece(first.piece()).box();
        double[] apart = MathArrays.ebeSubtract(first.parameters(), second.parameters());
        double reach = Math.min(0.1, 4 * domain.spacing(sites.size()));
        return first.piece() == second.piece()
                && IntStream.range(0, apart.length)
                        .allMatch(axis ->
                                Math.abs(apart[axis]) < reach * box.get(axis).width());
    }
}
