package dev.epsnet.constructions.papers.covering;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.norm.ParameterJets;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.JetArithmetic;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Divides a manifold into cells, each within a radius of its own centre along the manifold. Intervals show this, so it
 * holds between samples too. Cells are as large as that allows and about as long as wide, which keeps their centres
 * apart by a similar distance.
 */
public final class ManifoldCovering {
    /** A cell is halved until each side needs no more parts than this, and is then cut evenly. More parts waste less. */
    private static final int MOST_PARTS = 12;

    /** A cell's size by its centre is believed once intervals are within this factor, and then to within the next. */
    private static final double LOOSENESS = 8;

    private static final double BULGE = 1.3;
    private static final int VOLUME_SAMPLES = 200;

    private final ManifoldDomain domain;
    private final List<Affine> view;
    private final double radius;
    private final TaylorSpace space;

    private ManifoldCovering(ManifoldDomain domain, List<Affine> view, double radius) {
        this.domain = domain;
        this.view = view;
        this.radius = radius;
        this.space = TaylorSpace.of(domain.dimension(), 1);
    }

    /** About the number of cells. */
    public static double expectedSize(ManifoldDomain domain, double radius) {
        double volume = domain.randomSites(new SplittableRandom(0))
                .limit(VOLUME_SAMPLES)
                .mapToDouble(site -> ManifoldTangents.density(ManifoldTangents.at(domain, site))
                        * new ParameterCell(
                                        site.piece(), domain.piece(site.piece()).box())
                                .volume())
                .average()
                .orElseThrow();
        return domain.cells().size()
                * volume
                / Math.pow(2 * radius / Math.sqrt(domain.dimension()), domain.dimension());
    }

    /**
     * The cells, with neighbours mostly close together in the list.
     *
     * @throws OutOfReachException if they are more than the limit
     */
    public static List<ParameterCell> of(ManifoldDomain domain, double radius, int limit) {
        double expected = expectedSize(domain, radius);
        List<Affine> coordinates = IntStream.range(
                        0, domain.manifold().coordinates().size())
                .mapToObj(Affine::of)
                .toList();
        List<ParameterCell> cells = expected > limit
                ? List.of()
                : cells(domain, new ManifoldCovering(domain, coordinates, radius)::divided, limit + 1);
        if (expected > limit || cells.size() > limit) {
            throw new OutOfReachException("Covering the manifold to within " + Wording.number(radius, 2) + " takes "
                    + (expected > limit ? "about " + Wording.number(expected, 2) + " points, which is " : "")
                    + "more than the limit of " + Wording.count(limit) + " points.");
        }
        return cells;
    }

    /**
     * Cells of about that radius that together hold a ball, with all lengths taken in a view: affine maps of the
     * coordinates. They serve for sampling, and nothing is promised of them.
     */
    public static List<ParameterCell> around(
            ManifoldDomain domain, List<Affine> view, double[] point, double distance, double radius) {
        ManifoldCovering covering = new ManifoldCovering(domain, view, radius);
        return cells(domain, cell -> covering.near(cell, point, distance), Integer.MAX_VALUE);
    }

    private List<ParameterCell> near(ParameterCell cell, double[] point, double distance) {
        double[] centre = domain.coordinates(cell.centre());
        double apart = MathArrays.distance(
                        view.stream().mapToDouble(map -> map.at(centre)).toArray(), point)
                - distance;
        CellSize bound = size(cell, cell);
        if (apart > bound.radius()) {
            return List.of();
        }
        CellSize likely = size(cell, cell.middle());
        if (!(likely.radius() <= radius && bound.radius() <= LOOSENESS * radius)) {
            return halves(cell, likely.radius() <= radius ? bound.sides() : likely.sides());
        }
        return apart > BULGE * likely.radius() ? List.of() : List.of(cell);
    }

    private List<ParameterCell> halves(ParameterCell cell, double[] sides) {
        return cell.halves(
                Vectors.isFinite(sides)
                        ? IntStream.range(0, sides.length)
                                .reduce((best, axis) -> sides[axis] > sides[best] ? axis : best)
                                .orElseThrow()
                        : domain.widestAxis(cell));
    }

    /** The first cells, up to that many. The rule gives a cell itself to keep it, or its parts, or nothing. */
    private static List<ParameterCell> cells(
            ManifoldDomain domain, Function<ParameterCell, List<ParameterCell>> rule, int most) {
        List<ParameterCell> cells = new ArrayList<>();
        Deque<ParameterCell> pending = new ArrayDeque<>(domain.cells());
        while (!pending.isEmpty() && cells.size() < most) {
            Interruption.check();
            List<ParameterCell> parts = rule.apply(pending.pop());
            if (parts.size() == 1) {
                cells.addAll(parts);
            } else {
                parts.forEach(pending::push);
            }
        }
        return cells;
    }

    /** The cell itself if it is small enough, or else its parts. */
    private List<ParameterCell> divided(ParameterCell cell) {
        CellSize size = size(cell, cell);
        if (size.radius() <= radius) {
            return List.of(cell);
        }
        if (!Vectors.isFinite(size.sides())) {
            return halves(cell, size.sides());
        }
        // Intervals overstate a large cell, so the first try goes by its centre.
        double[] sides = size(cell, cell.middle()).sides();
        Arrays.setAll(sides, axis -> Math.max(sides[axis], size.sides()[axis] / MOST_PARTS));
        for (double parts = Math.sqrt(sides.length) / radius;
                Arrays.stream(sides).max().orElseThrow() * parts <= MOST_PARTS; ) {
            List<ParameterCell> grid = grid(cell, MathArrays.scale(parts, sides));
            double largest = grid.stream()
                    .mapToDouble(part -> size(part, part).radius())
                    .max()
                    .orElseThrow();
            if (largest <= radius) {
                return grid;
            }
            parts *= Math.max(1.02, Math.min(2, largest / radius));
        }
        return halves(cell, sides);
    }

    /**
     * Lengths in the view.
     *
     * @param sides half of each
     * @param radius no point is farther from the centre, along the manifold
     */
    private record CellSize(double[] sides, double radius) {}

    /** The cell's size, going by the derivatives within a part of it. */
    private CellSize size(ParameterCell cell, ParameterCell part) {
        List<Interval> halfSides =
                cell.box().stream().map(side -> Interval.of(side.radius())).toList();
        List<IntervalJet> coordinates = domain.piece(cell.piece())
                .coordinates()
                .evaluate(JetArithmetic.of(space), ParameterJets.variables(space, part, halfSides));
        List<IntervalJet> point =
                view.stream().map(map -> IntervalJet.of(map, coordinates)).toList();
        Interval[][] metric = metric(point);
        double squared = Arrays.stream(metric)
                .flatMap(Arrays::stream)
                .mapToDouble(Interval::magnitude)
                .sum();
        // Where a formula has no slope, as at the end of a square root, twice the diagonal stands in for the radius.
        return new CellSize(
                IntStream.range(0, metric.length)
                        .mapToDouble(axis -> Math.sqrt(metric[axis][axis].magnitude()))
                        .toArray(),
                Double.isFinite(squared)
                        ? Rounding.inflate(Math.sqrt(squared))
                        : 2
                                * MathArrays.safeNorm(point.stream()
                                        .mapToDouble(jet -> jet.value().width())
                                        .toArray()));
    }

    /** The cell cut into at least that many parts along each axis. */
    private static List<ParameterCell> grid(ParameterCell cell, double[] parts) {
        List<ParameterCell> cells = List.of(cell);
        for (int axis = 0; axis < parts.length; axis++) {
            int along = axis;
            cells = cells.stream()
                    .flatMap(each -> cut(each, along, (int) Math.max(1, Math.ceil(parts[along]))).stream())
                    .toList();
        }
        return cells;
    }

    /** Encloses the inner products of a point's derivatives. */
    public static Interval[][] metric(List<IntervalJet> point) {
        int dimension = point.get(0).space().variables();
        Interval[][] metric = new Interval[dimension][dimension];
        for (int axis = 0; axis < dimension; axis++) {
            for (int other = 0; other <= axis; other++) {
                Interval product = Interval.ZERO;
                for (IntervalJet coordinate : point) {
                    Interval along = coordinate.term(1 + axis);
                    product = product.plus(other == axis ? along.square() : along.times(coordinate.term(1 + other)));
                }
                metric[axis][other] = product;
                metric[other][axis] = product;
            }
        }
        return metric;
    }

    private static List<ParameterCell> cut(ParameterCell cell, int axis, int parts) {
        Interval side = cell.box().get(axis);
        return IntStream.range(0, parts)
                .mapToObj(part ->
                        cell.with(axis, new Interval(side.at((double) part / parts), side.at((part + 1.0) / parts))))
                .toList();
    }
}
