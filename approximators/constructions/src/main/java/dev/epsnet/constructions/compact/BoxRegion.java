package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A box of parameters that are themselves the features. The target can be had on a full grid there, so a cosine
 * transform fits it, and a box that fits badly is halved.
 *
 * @param misses sites where an earlier attempt failed
 * @param fitted the attempt at this very box, if its parent has made it already
 */
record BoxRegion(Task task, ParameterCell cell, List<Site> misses, Optional<BoxAttempt> fitted)
        implements ManifoldRegion {

    /**
     * Each half reaches past the cut by this fraction of its length. With half as much some proofs fail, and twice as
     * much cost up to 67% more weights.
     */
    static final double OVERLAP = 1.0 / 32;

    /** A half is open for a third of its overlap, so that the gate stays clear of the edge of its fit. */
    static final double MARGIN = OVERLAP / 3;

    /**
     * A box that fits is tried in halves from this degree for each axis, which saved up to 11%. From 7 to 28 does the
     * same.
     */
    private static final int DEGREE_WORTH_HALVING = 14;

    /** The halves must cost less than this part of the whole. Round: varying it moved sizes by up to 2%. */
    private static final double SAVING_WORTH_HALVING = 0.95;

    /**
     * Last coefficients below this part of the goal do not show which axis is rough. Round: varying it changed no size.
     */
    private static final double VISIBLE_EXCESS = 1e-3;

    /** Limits the time spent on checks. Round: varying it changed no size. */
    private static final int MOST_CHECKS = 6_000;

    /** Summing about this many terms of a series takes as long as evaluating a short formula. */
    private static final int TERMS_PER_EVALUATION = 400;

    static BoxRegion whole(Task task) {
        return new BoxRegion(task, new ManifoldDomain(task.manifold()).cells().get(0), List.of(), Optional.empty());
    }

    @Override
    public RegionOutcome resolve() {
        Prices prices = task.realiser().prices();
        BoxAttempt whole = fitted.orElseGet(this::attempt);
        int axis = whole.roughestAxis();
        boolean canHalve = !cell.isAtResolution(axis);
        if (whole.polynomial().isEmpty()) {
            if (!canHalve) {
                throw ManifoldRegion.unresolvable(task, landmark());
            }
            // The parts need a gate, and no less than a square of one tooth for each degree that did not suffice.
            long weights = prices.gate(2) + whole.degree() * (long) (prices.roughSquare() + prices.tooth());
            return split(axis, halves(axis), weights, whole.excess(), whole.work());
        }
        PolynomialCircuit polynomial = whole.polynomial().get();
        if (canHalve && whole.degree() >= DEGREE_WORTH_HALVING * cell.box().size()) {
            List<BoxRegion> halves = halves(axis).stream()
                    .map(half -> new BoxRegion(task, half.cell, half.misses, Optional.of(half.attempt())))
                    .toList();
            long weights = prices.gate(2)
                    + halves.stream()
                            .mapToLong(half -> prices.circuit(half.fitted
                                    .flatMap(BoxAttempt::polynomial)
                                    .orElse(polynomial)
                                    .circuit()))
                            .sum();
            if (weights < SAVING_WORTH_HALVING * prices.circuit(polynomial.circuit())) {
                return split(axis, halves, weights / 2, 1, 0);
            }
        }
        return new FittedPatch(
                IntStream.range(0, cell.box().size()).mapToObj(this::normalised).toList(), polynomial);
    }

    private BoxAttempt attempt() {
        TargetFunction function = new TargetFunction(task);
        ChebyshevInterpolation fit = ChebyshevInterpolation.of(
                point -> function.at(site(point)).values(), cell.box().size(), task.tolerances());
        int degree = fit.series().stream()
                .flatMapToInt(series -> IntStream.range(0, cell.box().size()).map(series::degree))
                .max()
                .orElseThrow();
        if (fit.excess() > 1) {
            return new BoxAttempt(Optional.empty(), fit.roughestAxis(), degree, fit.excess(), fit.points());
        }
        CheckPoints checks = checks(
                function,
                fit.series().stream().mapToInt(ChebyshevSeries::size).max().orElseThrow());
        double excess = checks.excess(fit.series());
        Optional<PolynomialCircuit> polynomial = excess > 1
                ? Optional.empty()
                : PolynomialCircuit.of(fit.series(), checks, task.realiser().prices());
        // A failure that left no trace on the grid gives no hint of its direction.
        boolean showsDirection = polynomial.isPresent() || fit.excess() > VISIBLE_EXCESS;
        return new BoxAttempt(
                polynomial,
                showsDirection ? fit.roughestAxis() : function.domain().widestAxis(cell),
                degree,
                excess,
                fit.points() + (long) fit.series().get(0).size() * checks.grid().size() / TERMS_PER_EVALUATION);
    }

    /** The corners, the misses, and points that lie more densely toward the faces, as Chebyshev nodes do. */
    private CheckPoints checks(TargetFunction function, int terms) {
        int dimension = cell.box().size();
        List<double[]> points = new ArrayList<>();
        int count = Math.min(MOST_CHECKS, CheckPoints.countFor(terms));
        for (double[] point : ManifoldDomain.spreadFractions(count, dimension, new SplittableRandom(task.seed()))) {
            Arrays.setAll(point, axis -> Math.cos(Math.PI * point[axis]));
            points.add(point);
        }
        for (int corner = 0; corner < 1 << dimension; corner++) {
            int sides = corner;
            points.add(IntStream.range(0, dimension)
                    .mapToDouble(axis -> 2 * (sides >> axis & 1) - 1)
                    .toArray());
        }
        for (Site miss : misses) {
            points.add(IntStream.range(0, dimension)
                    .mapToDouble(axis -> normalised(axis).at(miss.parameters()))
                    .toArray());
        }
        return new CheckPoints(
                points,
                points.stream().map(point -> function.at(site(point)).values()).toList(),
                task.tolerances());
    }

    private Site site(double[] point) {
        double[] fractions = new double[point.length];
        for (int axis = 0; axis < point.length; axis++) {
            fractions[axis] = (point[axis] + 1) / 2;
        }
        return cell.at(fractions);
    }

    /** The map that takes the side onto [-1, 1]. */
    private Affine normalised(int axis) {
        Interval side = cell.box().get(axis);
        return Affine.of(axis).plus(-side.middle()).times(1 / side.radius());
    }

    private List<BoxRegion> halves(int axis) {
        Interval side = cell.box().get(axis);
        return cell.halves(axis).stream()
                .map(half -> half.with(
                        axis,
                        half.box().get(axis).widen(OVERLAP * side.radius()).intersect(side)))
                .map(half -> new BoxRegion(
                        task, half, misses.stream().filter(half::contains).toList(), Optional.empty()))
                .toList();
    }

    private RegionSplit split(int axis, List<BoxRegion> halves, long weights, double excess, long work) {
        return new RegionSplit(
                List.of(Affine.constant(0), normalised(axis)), MARGIN, List.copyOf(halves), weights, excess, work);
    }

    @Override
    public boolean covers(Site site) {
        return cell.contains(site);
    }

    @Override
    public ManifoldRegion refined(List<Site> more) {
        return new BoxRegion(
                task.tightened(CheckPoints.TIGHTENING),
                cell,
                Stream.concat(misses.stream(), more.stream()).toList(),
                Optional.empty());
    }

    @Override
    public List<Interval> bounds() {
        return cell.box();
    }

    @Override
    public Site landmark() {
        return cell.centre();
    }

    /** One polynomial for the whole box, if one was good enough, and what was learned in trying. */
    record BoxAttempt(Optional<PolynomialCircuit> polynomial, int roughestAxis, int degree, double excess, long work) {}
}
