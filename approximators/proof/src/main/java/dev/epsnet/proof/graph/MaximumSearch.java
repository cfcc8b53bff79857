package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Bounds a form from above on the whole manifold, by best-first branch and bound over its parameters. The gradient on a
 * cell, in intervals, shrinks it to a face wherever the form is monotone, and gives a second bound by the mean value
 * theorem. So the usual engineering formula is settled at a corner, however many inputs it has.
 */
final class MaximumSearch {
    private final GraphRanges ranges;
    private final ManifoldDomain domain;
    private final IntervalSweep sweep;
    private final int[] coordinates;
    private final double known;
    private final Queue<BoundedCell> cells =
            new PriorityQueue<>(Comparator.comparingDouble(BoundedCell::high).reversed());
    private double reached = Double.NEGATIVE_INFINITY;

    /** A cell with a bound, and the side to halve once the gradient has been looked at. */
    private record BoundedCell(ParameterCell cell, double high, OptionalInt axis) {}

    MaximumSearch(GraphRanges ranges, LinearForm form) {
        this.ranges = ranges;
        this.domain = ranges.coordinateBounds().domain();
        this.sweep = new IntervalSweep(ranges.graph(), form);
        this.coordinates = sweep.coordinates();
        this.known = ranges.over(form).high();
        ranges.coordinateBounds()
                .onPieces()
                .forEach((piece, point) -> offer(piece, valueAt(point).high(), OptionalInt.empty()));
    }

    /** No value is larger, wherever the form is defined. */
    double bound() {
        return cells.isEmpty() ? known : Math.min(known, cells.element().high());
    }

    /** Some value is at least this. */
    double reached() {
        return reached;
    }

    /** About how many operations on intervals one step takes. */
    long cost() {
        return 4L * (sweep.cost() + domain.piece(0).coordinates().steps().size());
    }

    /** Takes up to that many steps, until the search is content. */
    void run(long steps, Predicate<MaximumSearch> isContent) {
        for (long step = 0; step < steps && !cells.isEmpty() && !isContent.test(this); step++) {
            BoundedCell top = cells.element();
            if (top.axis().isEmpty()) {
                examine(cells.remove());
            } else if (top.cell().isAtResolution(top.axis().getAsInt())) {
                return;
            } else {
                cells.remove()
                        .cell()
                        .halves(top.axis().getAsInt())
                        .forEach(half -> examine(new BoundedCell(half, top.high(), OptionalInt.empty())));
            }
        }
    }

    /** A cell with no bound at all is one on which the form is nowhere defined. */
    private void offer(ParameterCell cell, double high, OptionalInt axis) {
        if (!Double.isNaN(high)) {
            cells.add(new BoundedCell(cell, high, axis));
        }
    }

    private void examine(BoundedCell given) {
        Program shape = domain.piece(given.cell().piece()).coordinates();
        ParameterCell cell = given.cell();
        ParameterCell before;
        List<Interval> gradient;
        double high = given.high();
        do {
            List<Interval> trace = shape.trace(Arithmetic.INTERVALS, cell.box());
            high = Math.min(high, valueAt(shape.results(trace)).high());
            List<Interval> inCoordinates = sweep.backward(ranges::slopesOfNode, (node, adjoint, slopes) -> {});
            gradient = IntervalGradient.of(shape, trace, coordinate -> {
                int place = Arrays.binarySearch(coordinates, coordinate);
                return place < 0 ? Interval.ZERO : inCoordinates.get(place);
            });
            before = cell;
            cell = gradient.stream().allMatch(Interval::isBounded) ? highestFace(cell, gradient) : cell;
        } while (!cell.equals(before));
        ParameterCell centre = bestCentre(cell, gradient);
        Interval byMeanValue = valueAt(domain.enclosure(centre));
        reached = byMeanValue.low() > reached ? byMeanValue.low() : reached;
        for (int axis = 0; axis < gradient.size(); axis++) {
            byMeanValue = byMeanValue.plus(gradient.get(axis)
                    .times(cell.box().get(axis).minus(centre.box().get(axis))));
        }
        offer(cell, byMeanValue.high() < high ? byMeanValue.high() : high, OptionalInt.of(axisToHalve(cell, gradient)));
    }

    /** The point from which the form may rise equally toward both ends of each side, which gives the least bound. */
    private static ParameterCell bestCentre(ParameterCell cell, List<Interval> gradient) {
        double[] fractions = gradient.stream()
                .mapToDouble(slope -> slope.isBounded() && !slope.isPoint() ? slope.high() / slope.width() : 0.5)
                .toArray();
        return ParameterCell.of(cell.at(fractions));
    }

    private Interval valueAt(List<Interval> point) {
        return sweep.forward(Arrays.stream(coordinates).mapToObj(point::get).toList(), ranges::valueOfNode);
    }

    private static ParameterCell highestFace(ParameterCell cell, List<Interval> gradient) {
        List<Interval> box = new ArrayList<>(cell.box());
        for (int axis = 0; axis < box.size(); axis++) {
            Interval slope = gradient.get(axis);
            if (slope.low() >= 0 || slope.high() <= 0) {
                box.set(
                        axis,
                        Interval.of(
                                slope.low() >= 0
                                        ? box.get(axis).high()
                                        : box.get(axis).low()));
            }
        }
        return new ParameterCell(cell.piece(), box);
    }

    /** How far the form may rise from the best centre, for each unit of a side's length. */
    private static double rise(Interval slope) {
        return slope.isBounded()
                ? Math.max(0, -slope.low() * (slope.high() / (slope.width() + Double.MIN_NORMAL)))
                : Double.POSITIVE_INFINITY;
    }

    /** The side that adds most to the bound; of those that add no end to it, the widest. */
    private int axisToHalve(ParameterCell cell, List<Interval> gradient) {
        return IntStream.range(0, gradient.size())
                .boxed()
                .max(Comparator.<Integer>comparingDouble(axis -> Rounding.productUp(
                                rise(gradient.get(axis)), cell.box().get(axis).width()))
                        .thenComparingDouble(axis -> domain.relativeWidth(cell, axis)))
                .orElseThrow();
    }
}
