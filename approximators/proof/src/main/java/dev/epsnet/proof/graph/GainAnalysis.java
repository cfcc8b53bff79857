package dev.epsnet.proof.graph;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Carries the errors of all nodes to one result, through their true functions. It halves the cells on which an
 * {@link ErrorSweep} finds the most, so that largest slopes which never occur together are not multiplied.
 */
public final class GainAnalysis {
    /** Halving stops once no cell's bound is more than this many times the bound at some single point. */
    private static final double TIGHT = 1.15;
    /** Each halving tries up to this many sides, the widest first. */
    private static final int SIDES_TRIED = 24;
    /** A side whose ends are in a larger ratio than this is cut at their geometric mean. */
    private static final double WIDE_RATIO = 16;

    /** Any other is cut here. At the very middle, the halves of an even function would look alike and the cut useless. */
    private static final double OFF_CENTRE = 0.45;

    private final ErrorSweep sweep;
    private final List<Interval> whole;
    private final ToDoubleFunction<Interval> unit;
    private final Queue<CellError> cells =
            new PriorityQueue<>(Comparator.comparingDouble(CellError::size).reversed());
    private final List<CellError> points = new ArrayList<>();
    private double reached;

    /**
     * The error on one cell.
     *
     * @param seen the part of each side that the values reach
     * @param unit 1, or for a relative error what it may be divided by
     * @param shares for each of {@link #nodes()}, the part of the error that is its own, without rounding
     * @param culprit the node that adds most rounding, or -1
     */
    public record CellError(
            List<Interval> sides,
            List<Interval> seen,
            ErrorBreakdown error,
            double unit,
            double[] shares,
            int culprit) {
        public double size() {
            double size = error.total() / unit;
            return Double.isNaN(size) ? Double.POSITIVE_INFINITY : size;
        }
    }

    /**
     * Starts with one cell.
     *
     * @param errors those of every node of the graph
     * @param atResult what is added to the result itself
     * @param tolerance if it is relative, so are the errors found, provided that they are within it
     * @param least the true result is nowhere smaller in size
     */
    public GainAnalysis(
            GraphRanges ranges,
            LinearForm result,
            List<NodeError> errors,
            ErrorBreakdown atResult,
            Tolerance tolerance,
            double least) {
        this.sweep = new ErrorSweep(ranges, result, errors, atResult);
        this.whole = sweep.whole();
        // A cell that is cut along an argument may hold a value on the way and not the true one, which is then within
        // the tolerance of it.
        double margin = whole.size() > sweep.coordinates() ? Rounding.inflate(1 + tolerance.amount()) : 1;
        this.unit = value -> tolerance.relative() ? Math.max(least, value.mignitude() / margin) : 1;
        cells.add(on(whole, 0));
    }

    /** The nodes on which the result depends, in order. */
    public int[] nodes() {
        return sweep.nodes();
    }

    /** Cells that cover all values. Their slopes hold only in the limit of inputs that are exact. */
    public List<CellError> cells() {
        return List.copyOf(cells);
    }

    /** The same cells, with slopes that hold for inputs that are off by up to that distance. */
    public List<CellError> cellsWithin(double distance) {
        return cells.stream().map(cell -> on(cell.sides(), distance)).toList();
    }

    public CellError worst() {
        return cells.element();
    }

    /** The errors at single points, on a climb from the centre through the corners. They bound nothing, but guide a search. */
    public List<CellError> climb(long operations) {
        if (points.isEmpty()) {
            List<Interval> point = centre(whole);
            probe(point);
            for (int axis = 0; axis < sweep.coordinates() && 2L * axis * sweep.cost() < operations; axis++) {
                Interval best = point.get(axis);
                for (double end :
                        new double[] {whole.get(axis).low(), whole.get(axis).high()}) {
                    point.set(axis, Interval.of(end));
                    best = probe(point) ? point.get(axis) : best;
                }
                point.set(axis, best);
            }
        }
        return List.copyOf(points);
    }

    /** Halves the worst cell up to that many times, within that many operations, until the bound is tight or meets the goal. */
    public void refine(int halvings, long operations, double goal) {
        climb(operations / 2);
        long affordable = operations / ((2L * Math.min(SIDES_TRIED, whole.size()) + 1) * sweep.cost());
        for (int done = 0;
                done < Math.min(halvings, affordable) && worst().size() > Math.max(goal, TIGHT * reached); ) {
            Interruption.check();
            Optional<List<CellError>> atTail = cutAtTail(worst());
            List<CellError> halves = atTail.orElseGet(() -> bestHalves(worst()));
            if (halves.isEmpty()) {
                return;
            }
            probe(centre(cells.remove().sides()));
            cells.addAll(halves);
            done += atTail.isPresent() && cells.size() < halvings + whole.size() ? 0 : 1;
        }
    }

    private List<Interval> centre(List<Interval> sides) {
        List<Interval> point = new ArrayList<>(whole);
        IntStream.range(0, sweep.coordinates())
                .forEach(axis -> point.set(axis, Interval.of(sides.get(axis).middle())));
        return point;
    }

    /** Whether the error at the point is the largest so far. */
    private boolean probe(List<Interval> point) {
        CellError found = on(List.copyOf(point), 0);
        points.add(found);
        boolean isLargest = found.size() > reached && Double.isFinite(found.size());
        reached = isLargest ? found.size() : reached;
        return isLargest;
    }

    /** A cell that holds both a dead tail and live values has the error of the one and the gain of the other. */
    private Optional<List<CellError>> cutAtTail(CellError cell) {
        for (int side = sweep.coordinates(); side < whole.size(); side++) {
            Interval seen = cell.seen().get(side);
            for (double limit :
                    new double[] {sweep.limits(side).low(), sweep.limits(side).high()}) {
                if (seen.low() < limit && limit < seen.high()) {
                    return Optional.of(halves(cell, side, limit));
                }
            }
        }
        return Optional.empty();
    }

    private List<CellError> bestHalves(CellError cell) {
        List<Interval> seen = cell.seen();
        ParameterCell box = new ParameterCell(0, seen);
        return IntStream.range(0, seen.size())
                .filter(side -> sweep.isTelling(side) && !box.isAtResolution(side))
                .boxed()
                .sorted(Comparator.comparingDouble(
                        side -> -seen.get(side).width() / whole.get(side).width()))
                .limit(SIDES_TRIED)
                .map(side -> halves(cell, side, cut(seen.get(side))))
                .reduce((best, halves) -> sum(halves) < sum(best) ? halves : best)
                .orElse(List.of());
    }

    private static double cut(Interval side) {
        return side.magnitude() > WIDE_RATIO * side.mignitude() && side.mignitude() > 0
                ? side.clamp(Math.copySign(Math.sqrt(side.low() * side.high()), side.low()))
                : side.at(OFF_CENTRE);
    }

    private List<CellError> halves(CellError cell, int side, double cut) {
        ParameterCell box = new ParameterCell(0, cell.sides());
        Interval divided = cell.sides().get(side);
        return List.of(
                on(box.with(side, new Interval(divided.low(), cut)).box(), 0),
                on(box.with(side, new Interval(cut, divided.high())).box(), 0));
    }

    private static double sum(List<CellError> halves) {
        return halves.get(0).size() + halves.get(1).size();
    }

    private CellError on(List<Interval> sides, double distance) {
        return sweep.on(sides, distance)
                .map(rate -> new CellError(
                        sides,
                        rate.seen(),
                        rate.error(),
                        unit.applyAsDouble(rate.value()),
                        rate.shares(),
                        rate.culprit()))
                .orElseGet(() ->
                        new CellError(sides, sides, ErrorBreakdown.NONE, 1, new double[sweep.nodes().length], -1));
    }
}
