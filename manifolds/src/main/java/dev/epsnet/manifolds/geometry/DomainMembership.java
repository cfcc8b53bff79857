package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Decides whether inputs lie within a distance of a manifold, or of the tube around it. It says yes only on finding a
 * point that near, rounding included, at which the target is defined.
 */
public final class DomainMembership {
    private static final double[][] NO_TANGENTS = {};

    /** A local inverse grows with the cube of the dimension, and beyond this the seeds are too far apart for it. */
    private static final int MAX_WALKED_DIMENSION = 4;

    /** A walk is a {@link BatchedDescent} of this many steps from a seed, a starting site. The short one settles most rows. */
    private static final int[] WALK_STEPS = {3, 8};

    /** A walk holds every step of the formulas for each of its rows. */
    private static final int NUMBERS_PER_WALK = 1 << 16;

    /** A walk ends this much farther from a row than the nearest point is, at the most. */
    private static final double WALK_EXCESS = 1.1;

    /** A manifold's own nearest point is trusted to this many roundings of its size, and one more for each coordinate. */
    private static final int ROUNDINGS_IN_NEAREST_POINT = 16;

    /** A constant may be off by this fraction of itself, as it is when saved with the 15 digits of a spreadsheet. */
    private static final double ROUNDING_OF_CONSTANTS = 1e-14;

    private final ManifoldDomain domain;
    private final Manifold manifold;
    private final Optional<Embedding> embedding;
    private final double distance;
    private final NearnessCheck test;
    /** The inputs that are constants, by index. The target was never asked about another value, however near. */
    private final Map<Integer, Interval> constants = new HashMap<>();

    /** The target, if intervals do not show it to be defined everywhere. */
    private final Optional<Program> partialTarget;

    /** The target, if it has conditions, and so may have bands. */
    private final Optional<TargetFunction> branchedTarget;

    /** Tests for a point of the manifold from which no input differs by more than {@code distance}. */
    public DomainMembership(ManifoldDomain domain, double distance) {
        this(domain, Optional.empty(), Optional.empty(), distance);
    }

    /** The same, for a point at which the target has a value, and which is in no band. */
    public DomainMembership(TargetFunction function, double distance) {
        this(
                function.domain(),
                partialTarget(function),
                function.target().ramped().map(ramped -> function),
                distance);
    }

    private DomainMembership(
            ManifoldDomain domain,
            Optional<Program> partialTarget,
            Optional<TargetFunction> branchedTarget,
            double distance) {
        this.domain = domain;
        this.manifold = domain.manifold();
        this.embedding = manifold.embedding();
        this.distance = distance;
        this.partialTarget = partialTarget;
        this.branchedTarget = branchedTarget;
        List<String> inputs = embedding.isEmpty() && manifold.thickness() == 0 ? manifold.inputs() : List.of();
        for (int input = 0; input < inputs.size(); input++) {
            Interval value = manifold.constants().get(inputs.get(input));
            if (value != null) {
                constants.put(input, value.widen(ROUNDING_OF_CONSTANTS * value.magnitude()));
            }
        }
        this.test = manifold.nearestPoint()
                // A tube has no caps, so at an edge the nearest point alone does not decide.
                .filter(nearest -> manifold.thickness() == 0 || domain.edgeAxes().length == 0)
                .filter(nearest -> (partialTarget.isEmpty() && branchedTarget.isEmpty())
                        || manifold.namedParameters().isEmpty())
                .<NearnessCheck>map(ProjectionCheck::new)
                .orElseGet(() -> isCutBox() ? new ProjectionCheck(this::nearInCutBox) : new SearchCheck());
    }

    /** The nearest point of the box, moved to one that surely meets the constraints; or NaNs, which are near nothing. */
    private double[] nearInCutBox(double[] coordinates) {
        PieceRegion region = domain.region(0).orElseThrow();
        double[] clamped = new double[coordinates.length];
        Arrays.setAll(clamped, i -> region.box().get(i).clamp(coordinates[i]));
        return region.surelyInsideNear(new Site(0, clamped))
                .map(Site::parameters)
                .orElseGet(() -> MathArrays.scale(Double.NaN, clamped));
    }

    private boolean isCutBox() {
        return manifold.isConstrained()
                && manifold.namedParameters().isEmpty()
                && manifold.thickness() == 0
                && Arrays.equals(
                        domain.parameterCoordinates(),
                        IntStream.range(0, manifold.coordinates().size()).toArray());
    }

    private static Optional<Program> partialTarget(TargetFunction function) {
        ManifoldDomain domain = function.domain();
        return Optional.of(function.program())
                .filter(target -> !ManifoldExtent.firstCells(domain).stream()
                        .allMatch(cell -> CheckedEvaluation.isThroughout(
                                target, function.arguments(domain.enclosure(cell), cell.box()))));
    }

    public boolean contains(double[] inputs) {
        return contains(new double[][] {inputs})[0];
    }

    /** The answer for each point, which does not depend on the others. */
    public boolean[] contains(double[][] points) {
        List<QueryPoint> rows = new ArrayList<>(points.length);
        for (int i = 0; i < points.length; i++) {
            if (Vectors.isFinite(points[i]) && (constants.isEmpty() || hasTheConstants(points[i]))) {
                rows.add(new QueryPoint(
                        i, points[i], embedding.isPresent() ? embedding.get().project(points[i]) : points[i]));
            }
        }
        boolean[] members = new boolean[points.length];
        test.mark(rows, members);
        return members;
    }

    private boolean hasTheConstants(double[] point) {
        return constants.entrySet().stream().allMatch(input -> input.getValue().contains(point[input.getKey()]));
    }

    private record QueryPoint(int index, double[] inputs, double[] coordinates) {}

    private interface NearnessCheck {
        void mark(List<QueryPoint> rows, boolean[] members);
    }

    /**
     * Whether the row is near the point, or near a step from it that is normal to those of its tangents and within the tube.
     *
     * @param error how far each coordinate may be from that of a true point of the manifold
     */
    private boolean isNear(QueryPoint row, double[] coordinates, double error, double[][] tangents) {
        double[] point = manifold.lift(coordinates);
        double allowed = distance - (embedding.isPresent() ? liftingError(coordinates, error) : error);
        if (manifold.thickness() == 0) {
            return areWithin(allowed, row.inputs(), point);
        }
        double[] offset = MathArrays.ebeSubtract(row.inputs(), point);
        double[] step = ManifoldTangents.without(Matrices.map(tangents, manifold::lift), offset);
        return areWithin(
                allowed, offset, MathArrays.scale(Math.min(1, manifold.thickness() / MathArrays.safeNorm(step)), step));
    }

    /** No row of an embedding is longer than 1. */
    private static double liftingError(double[] coordinates, double error) {
        return Math.sqrt(coordinates.length) * error
                + Rounding.error(coordinates.length + 1L, MathArrays.safeNorm(coordinates));
    }

    private static boolean areWithin(double allowed, double[] first, double[] second) {
        boolean within = true;
        for (int i = 0; i < first.length; i++) {
            within &= Math.abs(first[i] - second[i]) <= allowed;
        }
        return within;
    }

    private boolean hasValue(double[] arguments) {
        return partialTarget.isEmpty() || CheckedEvaluation.isAt(partialTarget.get(), arguments);
    }

    /** Whether every point within the error of those coordinates is clear of the bands. */
    private boolean avoidsBands(double[] coordinates, double error) {
        return branchedTarget
                .flatMap(function -> function.target().ramped())
                .map(ramped -> ramped.covers(Arrays.stream(coordinates)
                        .mapToObj(coordinate -> Interval.of(coordinate).widen(error))
                        .toList()))
                .orElse(true);
    }

    /** Asks the manifold for its nearest point. */
    private final class ProjectionCheck implements NearnessCheck {
        private final UnaryOperator<double[]> nearest;
        /** A box's nearest point only compares numbers, so it is exact. */
        private final boolean rounds = domain.piece(0).coordinates().steps().stream()
                .anyMatch(step -> !step.operands().isEmpty());

        ProjectionCheck(UnaryOperator<double[]> nearest) {
            this.nearest = nearest;
        }

        @Override
        public void mark(List<QueryPoint> rows, boolean[] members) {
            for (QueryPoint row : rows) {
                double[] point = nearest.apply(row.coordinates());
                double error = rounds
                        ? Rounding.error(
                                (long) ROUNDINGS_IN_NEAREST_POINT + point.length, Math.sqrt(Vectors.dot(point, point)))
                        : 0;
                members[row.index()] =
                        isNear(row, point, error, NO_TANGENTS) && hasValue(point) && avoidsBands(point, error);
            }
        }
    }

    /** Finds a near point of a manifold that has no formula for one: by quick walks, and by descents where those leave doubt. */
    private final class SearchCheck implements NearnessCheck {
        private final StartingSites seeds = new StartingSites(domain, distance);
        private final NearestPointDescent descent = new NearestPointDescent(domain);
        private final double evaluationError = EvaluationError.ofCoordinates(domain);
        private final boolean walks = manifold.thickness() == 0
                && manifold.pieces().size() == 1
                && domain.dimension() <= MAX_WALKED_DIMENSION;
        private final int rowsPerWalk = 1
                + NUMBERS_PER_WALK
                        / (domain.piece(0).coordinates().steps().size()
                                + manifold.coordinates().size());

        @Override
        public void mark(List<QueryPoint> rows, boolean[] members) {
            List<QueryPoint> open = rows;
            for (int round = 0; walks && round < WALK_STEPS.length; round++) {
                List<QueryPoint> doubtful = new ArrayList<>();
                for (int from = 0; from < open.size(); from += rowsPerWalk) {
                    walk(
                            open.subList(from, Math.min(open.size(), from + rowsPerWalk)),
                            WALK_STEPS[round],
                            members,
                            doubtful);
                }
                open = doubtful;
            }
            for (QueryPoint row : open) {
                members[row.index()] = descends(row);
            }
        }

        private void walk(List<QueryPoint> rows, int steps, boolean[] members, List<QueryPoint> doubtful) {
            double[][] goals = rows.stream().map(QueryPoint::coordinates).toArray(double[][]::new);
            int[] starts = seeds.near(goals);
            judge(rows, starts, seeds.walk(starts, goals, steps), members, doubtful);
        }

        private void judge(
                List<QueryPoint> rows,
                int[] starts,
                BatchedDescent walk,
                boolean[] members,
                List<QueryPoint> doubtful) {
            for (int i = 0; i < starts.length; i++) {
                QueryPoint row = rows.get(i);
                members[row.index()] = covers(row, walk.site(i), walk.reached(i), NO_TANGENTS);
                if (!members[row.index()] && !isPlainlyOff(row, starts[i], walk, i)) {
                    doubtful.add(row);
                }
            }
        }

        /** Rows that were saved with too few digits are all just off the manifold, so they need a quick answer too. */
        private boolean isPlainlyOff(QueryPoint row, int seed, BatchedDescent walk, int goal) {
            double gap = MathArrays.distance(walk.reached(goal), row.coordinates());
            return gap > WALK_EXCESS * Math.sqrt(row.inputs().length) * distance
                    && walk.isAlongNormal(goal, gap)
                    && seeds.isTrustedAt(seed, row.coordinates());
        }

        /** Descends from the nearest seed, and then from near ones that lie on other sheets. */
        private boolean descends(QueryPoint row) {
            List<Site> deadEnds = new ArrayList<>();
            for (int wanted : new int[] {1, StartingSites.TRIED}) {
                for (int index : seeds.nearest(row.coordinates(), wanted)) {
                    Site seed = seeds.site(index);
                    if (deadEnds.stream().noneMatch(end -> seeds.areAdjacent(end, seed))) {
                        Site reached = descent.toward(row.coordinates(), seed, distance);
                        if (manifold.thickness() > 0
                                ? isInTube(row, reached)
                                : covers(row, reached, domain.coordinates(reached), NO_TANGENTS)) {
                            return true;
                        }
                        deadEnds.add(reached);
                    }
                }
            }
            return false;
        }

        private boolean isInTube(QueryPoint row, Site near) {
            Site foot = descent.foot(row.coordinates(), near, distance / 2);
            return covers(
                    row,
                    foot,
                    domain.coordinates(foot),
                    ManifoldTangents.frame(domain, foot).orElse(NO_TANGENTS));
        }

        /** A site that is not surely within the constraints gives way to one beside it that is. */
        private boolean covers(QueryPoint row, Site site, double[] coordinates, double[][] tangents) {
            Optional<PieceRegion> region = domain.region(site.piece());
            if (region.isEmpty()) {
                return isCoveredAt(row, site, coordinates, tangents);
            }
            Program shape = domain.piece(site.piece()).coordinates();
            return isNear(row, coordinates, 0, tangents)
                    && region.get()
                            .surelyInsideNear(site)
                            .filter(inside -> isCoveredAt(row, inside, shape.evaluate(inside.parameters()), tangents))
                            .isPresent();
        }

        /** The bound on rounding for all sites nearly always decides. Where it does not, the site's own enclosure does. */
        private boolean isCoveredAt(QueryPoint row, Site site, double[] coordinates, double[][] tangents) {
            boolean isNear = isNear(row, coordinates, evaluationError, tangents)
                    || (isNear(row, coordinates, 0, tangents)
                            && isNear(row, coordinates, errorAt(site, coordinates), tangents));
            return isNear
                    && branchedTarget.map(function -> function.covers(site)).orElse(true)
                    && (partialTarget.isEmpty() || hasValue(MathArrays.concatenate(coordinates, site.parameters())));
        }

        private double errorAt(Site site, double[] coordinates) {
            List<Interval> exact = domain.enclosure(ParameterCell.of(site));
            return IntStream.range(0, coordinates.length)
                    .mapToDouble(i -> exact.get(i).plus(-coordinates[i]).magnitude())
                    .max()
                    .orElseThrow();
        }
    }
}
