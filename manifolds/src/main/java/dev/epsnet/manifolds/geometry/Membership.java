package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/** Decides whether inputs lie within a distance of a manifold, or of the tube around it. It says yes only on finding a point that near. */
public final class Membership {
    private static final double[][] NO_TANGENTS = {};

    /** A local inverse grows with the cube of the dimension, and beyond this the seeds are too far apart for it. */
    private static final int MAX_WALKED_DIMENSION = 4;

    /** Most rows are settled by the short walk. */
    private static final int[] WALK_STEPS = {3, 8};

    /** A walk holds every step of the formulas for each of its rows. */
    private static final int NUMBERS_PER_WALK = 1 << 16;

    /** A walk ends this much farther from a row than the nearest point is, at the most. */
    private static final double WALK_EXCESS = 1.1;

    private final Domain domain;
    private final Manifold manifold;
    private final Optional<Embedding> embedding;
    private final double distance;
    private final Test test;

    /** Tests for a point of the manifold from which no input differs by more than {@code distance}. */
    public Membership(Domain domain, double distance) {
        this.domain = domain;
        this.manifold = domain.manifold();
        this.embedding = manifold.embedding();
        this.distance = distance;
        this.test = manifold.nearestPoint()
                // A tube has no caps, so at an edge the nearest point alone does not decide.
                .filter(nearest -> manifold.thickness() == 0 || domain.edgeAxes().length == 0)
                .<Test>map(Projection::new)
                .orElseGet(Search::new);
    }

    public boolean contains(double[] inputs) {
        return contains(new double[][] {inputs})[0];
    }

    /** The answer for each point, which does not depend on the others. */
    public boolean[] contains(double[][] points) {
        List<Row> rows = new ArrayList<>(points.length);
        for (int i = 0; i < points.length; i++) {
            if (Vectors.isFinite(points[i])) {
                rows.add(new Row(
                        i, points[i], embedding.isPresent() ? embedding.get().project(points[i]) : points[i]));
            }
        }
        boolean[] members = new boolean[points.length];
        test.mark(rows, members);
        return members;
    }

    private record Row(int index, double[] inputs, double[] coordinates) {}

    private interface Test {
        void mark(List<Row> rows, boolean[] members);
    }

    /** Whether the row is near the point, or near a step from it that is normal to those of its tangents and within the tube. */
    private boolean isNear(Row row, double[] coordinates, double[][] tangents) {
        double[] point = manifold.lift(coordinates);
        if (manifold.thickness() == 0) {
            return isWithinDistance(row.inputs(), point);
        }
        double[] offset = MathArrays.ebeSubtract(row.inputs(), point);
        double[] step =
                Tangents.without(Arrays.stream(tangents).map(manifold::lift).toArray(double[][]::new), offset);
        return isWithinDistance(
                offset, MathArrays.scale(Math.min(1, manifold.thickness() / MathArrays.safeNorm(step)), step));
    }

    private boolean isWithinDistance(double[] first, double[] second) {
        boolean within = true;
        for (int i = 0; i < first.length; i++) {
            within &= Math.abs(first[i] - second[i]) <= distance;
        }
        return within;
    }

    /** Asks the manifold for its nearest point. */
    private final class Projection implements Test {
        private final UnaryOperator<double[]> nearest;

        Projection(UnaryOperator<double[]> nearest) {
            this.nearest = nearest;
        }

        @Override
        public void mark(List<Row> rows, boolean[] members) {
            for (Row row : rows) {
                members[row.index()] = isNear(row, nearest.apply(row.coordinates()), NO_TANGENTS);
            }
        }
    }

    /** Finds a near point of a manifold that has no formula for one: by quick walks, and by descents where those leave doubt. */
    private final class Search implements Test {
        private final Seeds seeds = new Seeds(domain, distance);
        private final Descent descent = new Descent(domain);
        private final boolean walks = manifold.thickness() == 0
                && manifold.pieces().size() == 1
                && domain.dimension() <= MAX_WALKED_DIMENSION;
        private final int rowsPerWalk = 1
                + NUMBERS_PER_WALK
                        / (domain.piece(0).coordinates().steps().size()
                                + manifold.coordinates().size());

        @Override
        public void mark(List<Row> rows, boolean[] members) {
            List<Row> open = rows;
            for (int round = 0; walks && round < WALK_STEPS.length; round++) {
                List<Row> doubtful = new ArrayList<>();
                for (int from = 0; from < open.size(); from += rowsPerWalk) {
                    walk(
                            open.subList(from, Math.min(open.size(), from + rowsPerWalk)),
                            WALK_STEPS[round],
                            members,
                            doubtful);
                }
                open = doubtful;
            }
            for (Row row : open) {
                members[row.index()] = descends(row);
            }
        }

        private void walk(List<Row> rows, int steps, boolean[] members, List<Row> doubtful) {
            double[][] goals = rows.stream().map(Row::coordinates).toArray(double[][]::new);
            int[] starts = seeds.near(goals);
            judge(rows, starts, seeds.walk(starts, goals, steps), members, doubtful);
        }

        private void judge(List<Row> rows, int[] starts, Walk walk, boolean[] members, List<Row> doubtful) {
            for (int i = 0; i < starts.length; i++) {
                Row row = rows.get(i);
                members[row.index()] = isNear(row, walk.reached(i), NO_TANGENTS);
                if (!members[row.index()] && !isPlainlyOff(row, starts[i], walk, i)) {
                    doubtful.add(row);
                }
            }
        }

        /** Rows that were saved with too few digits are all just off the manifold, so they need a quick answer too. */
        private boolean isPlainlyOff(Row row, int seed, Walk walk, int goal) {
            double gap = MathArrays.distance(walk.reached(goal), row.coordinates());
            return gap > WALK_EXCESS * Math.sqrt(row.inputs().length) * distance
                    && walk.isAbreast(goal, gap)
                    && seeds.isTrustedAt(seed, row.coordinates());
        }

        /** Descends from the nearest seed, and then from near ones that lie on other sheets. */
        private boolean descends(Row row) {
            List<Site> deadEnds = new ArrayList<>();
            for (int wanted : new int[] {1, Seeds.TRIED}) {
                for (int index : seeds.nearest(row.coordinates(), wanted)) {
                    Site seed = seeds.site(index);
                    if (deadEnds.stream().noneMatch(end -> seeds.areAdjacent(end, seed))) {
                        Site reached = descent.toward(row.coordinates(), seed, distance);
                        if (manifold.thickness() > 0
                                ? isInTube(row, reached)
                                : isNear(row, domain.coordinates(reached), NO_TANGENTS)) {
                            return true;
                        }
                        deadEnds.add(reached);
                    }
                }
            }
            return false;
        }

        private boolean isInTube(Row row, Site near) {
            Site foot = descent.foot(row.coordinates(), near, distance / 2);
            return isNear(
                    row, domain.coordinates(foot), Tangents.frame(domain, foot).orElse(NO_TANGENTS));
        }
    }
}
