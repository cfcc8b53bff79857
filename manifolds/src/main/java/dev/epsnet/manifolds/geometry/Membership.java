package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.Neighbours;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Decides whether inputs lie within a distance of a manifold, or of the tube around it. It says yes only on finding a point that near. */
public final class Membership {
    private static final int SEEDS_PER_DIMENSION = 2048;
    private static final int MAX_SEED_NUMBERS = 1 << 22;
    private static final int SEEDS_TRIED = 24;

    private final Domain domain;
    private final double distance;
    private final BiPredicate<double[], double[]> test;

    /** Tests for a point of the manifold from which no input differs by more than {@code distance}. */
    public Membership(Domain domain, double distance) {
        this.domain = domain;
        this.distance = distance;
        this.test = domain.manifold()
                .nearestPoint()
                // A tube has no caps, so at an edge the nearest point alone does not decide.
                .filter(nearest -> domain.manifold().thickness() == 0 || domain.edgeAxes().length == 0)
                .<BiPredicate<double[], double[]>>map(
                        nearest -> (inputs, coordinates) -> isNear(inputs, nearest.apply(coordinates), new double[0][]))
                .orElseGet(Search::new);
    }

    public boolean contains(double[] inputs) {
        return Vectors.isFinite(inputs)
                && test.test(
                        inputs,
                        domain.manifold()
                                .embedding()
                                .map(map -> map.project(inputs))
                                .orElse(inputs));
    }

    /** Whether the inputs are near the point, or near a step from it that is normal to those of its tangents and within the tube. */
    private boolean isNear(double[] inputs, double[] coordinates, double[][] tangents) {
        Manifold manifold = domain.manifold();
        double[] point = manifold.lift(coordinates);
        if (manifold.thickness() == 0) {
            return MathArrays.distanceInf(inputs, point) <= distance;
        }
        double[] offset = MathArrays.ebeSubtract(inputs, point);
        double[] step =
                Tangents.without(Arrays.stream(tangents).map(manifold::lift).toArray(double[][]::new), offset);
        return MathArrays.distanceInf(
                        offset, MathArrays.scale(Math.min(1, manifold.thickness() / MathArrays.safeNorm(step)), step))
                <= distance;
    }

    /** Descends from the nearest of many sites, and then from near ones that lie on other sheets. */
    private final class Search implements BiPredicate<double[], double[]> {
        private final int count = (int) Math.min(
                (long) SEEDS_PER_DIMENSION * domain.dimension() * domain.dimension(),
                MAX_SEED_NUMBERS / (domain.manifold().coordinates().size() + domain.dimension()));

        /** None is on an edge, since a whole edge may be one point, a pole, and would then crowd out all others. */
        private final List<Site> seeds =
                domain.randomSites(new SplittableRandom(0)).limit(count).toList();

        private final Neighbours neighbours =
                new Neighbours(seeds.stream().map(domain::coordinates).toList());
        private final Descent descent = new Descent(domain);

        @Override
        public boolean test(double[] inputs, double[] coordinates) {
            List<Site> deadEnds = new ArrayList<>();
            for (int wanted : new int[] {1, SEEDS_TRIED}) {
                for (int index : neighbours.nearest(coordinates, wanted)) {
                    Site seed = seeds.get(index);
                    if (deadEnds.stream().noneMatch(end -> areAdjacent(end, seed))) {
                        Site reached = descent.toward(coordinates, seed, distance);
                        if (domain.manifold().thickness() > 0
                                ? isInTube(inputs, coordinates, reached)
                                : isNear(inputs, domain.coordinates(reached), new double[0][])) {
                            return true;
                        }
                        deadEnds.add(reached);
                    }
                }
            }
            return false;
        }

        private boolean isInTube(double[] inputs, double[] coordinates, Site near) {
            Site foot = descent.foot(coordinates, near, distance / 2);
            return isNear(
                    inputs,
                    domain.coordinates(foot),
                    Tangents.frame(domain, foot).orElse(new double[0][]));
        }

        private boolean areAdjacent(Site first, Site second) {
            List<Interval> box = domain.piece(first.piece()).box();
            double[] apart = MathArrays.ebeSubtract(first.parameters(), second.parameters());
            double reach = Math.min(0.1, 4 * domain.spacing(count));
            return first.piece() == second.piece()
                    && IntStream.range(0, apart.length)
                            .allMatch(axis -> Math.abs(apart[axis])
                                    < reach * box.get(axis).width());
        }
    }
}
