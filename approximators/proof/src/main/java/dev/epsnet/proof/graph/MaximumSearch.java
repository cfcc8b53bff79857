package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.IntervalGradient;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.PieceRegion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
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
 *
 * <p>Where constraints may cut a cell, it shrinks only in directions that keep to them, and the second bound is a
 * {@link LagrangianBound}.
 */
final class MaximumSearch {
    private final GraphRanges ranges;
    private final ManifoldDomain domain;
    private final LinearForm form;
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
        this.form = form;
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
        if (domain.includes(given.cell())) {
            examineWhole(given);
        } else if (!domain.excludes(given.cell())) {
            examineCut(given, domain.region(given.cell().piece()).orElseThrow());
        }
    }

    private void examineWhole(BoundedCell given) {
        Program shape = domain.piece(given.cell().piece()).coordinates();
        ParameterCell cell = given.cell();
        ParameterCell before;
        List<Interval> gradient;
        double high = given.high();
        do {
            List<Interval> trace = shape.trace(Arithmetic.INTERVALS, cell.box());
            high = Math.min(high, valueAt(shape.results(trace)).high());
            gradient = gradient(shape, trace, ranges::slopesOfNode);
            before = cell;
            cell = gradient.stream().allMatch(Interval::isBounded) ? highestFace(cell, List.of(gradient)) : cell;
        } while (!cell.equals(before));
        ParameterCell centre = bestCentre(cell, gradient);
        Interval byMeanValue = valueAt(domain.enclosure(centre));
        reach(byMeanValue);
        for (int axis = 0; axis < gradient.size(); axis++) {
            byMeanValue = byMeanValue.plus(gradient.get(axis)
                    .times(cell.box().get(axis).minus(centre.box().get(axis))));
        }
        offer(cell, byMeanValue.high() < high ? byMeanValue.high() : high, OptionalInt.of(axisToHalve(cell, gradient)));
    }

    /** The ranges of arguments hold only within the constraints, so a path across the cell must do without them. */
    private void examineCut(BoundedCell given, PieceRegion region) {
        ParameterCell cell = given.cell();
        Program shape = domain.piece(cell.piece()).coordinates();
        List<Interval> trace = shape.trace(Arithmetic.INTERVALS, cell.box());
        double high = Math.min(given.high(), valueAt(shape.results(trace)).high());
        sweep.forward(
                read(shape.results(trace)),
                (node, arguments) ->
                        IntervalGradient.orAll(ranges.graph().nodes().get(node).over(arguments)));
        List<Interval> gradient = gradient(shape, trace, this::unnarrowedSlopes);
        boolean isSmooth = gradient.stream().allMatch(Interval::isBounded) && region.areDefinedOn(cell);
        ParameterCell centre = cell.middle();
        if (isSmooth) {
            List<Interval> slackTrace = region.slacks().trace(Arithmetic.INTERVALS, cell.box());
            int[] undecided = region.undecided(cell);
            List<List<Interval>> gradients = new ArrayList<>();
            for (int constraint : undecided) {
                gradients.add(IntervalGradient.of(
                        region.slacks(), slackTrace, each -> each == constraint ? Interval.ONE : Interval.ZERO));
            }
            gradients.add(gradient);
            ParameterCell face = highestFace(cell, gradients);
            if (!face.equals(cell)) {
                examine(new BoundedCell(face, high, OptionalInt.empty()));
                return;
            }
            if (LagrangianBound.isAffordableOn(cell)) {
                LagrangianBound bounds =
                        new LagrangianBound(ranges.graph(), sweep.nodes(), form, domain.piece(cell.piece()), cell);
                for (int i = 0; i < undecided.length; i++) {
                    double bound = bounds.within(undecided[i], gradient, gradients.get(i));
                    high = bound < high ? bound : high;
                }
            }
        }
        if (domain.includes(centre)) {
            reach(valueAt(domain.enclosure(centre)));
        }
        BitSet cutting = region.undecidedAxes(cell);
        offer(
                cell,
                high,
                OptionalInt.of(IntStream.range(0, gradient.size())
                        .filter(axis -> cutting.get(axis) || !gradient.get(axis).equals(Interval.ZERO))
                        .boxed()
                        .max(Comparator.comparingDouble(axis -> domain.relativeWidth(cell, axis)))
                        .orElse(0)));
    }

    private void reach(Interval value) {
        reached = value.low() > reached ? value.low() : reached;
    }

    /** The form's gradient in the parameters, on the box of the sweep's last run. */
    private List<Interval> gradient(Program shape, List<Interval> trace, IntervalSweep.NodeRule<List<Interval>> rule) {
        List<Interval> inCoordinates = sweep.backward(rule, (node, adjoint, slopes) -> {});
        return IntervalGradient.of(shape, trace, coordinate -> {
            int place = Arrays.binarySearch(coordinates, coordinate);
            return place < 0 ? Interval.ZERO : inCoordinates.get(place);
        });
    }

    /** The point from which the form may rise equally toward both ends of each side, which gives the least bound. */
    private static ParameterCell bestCentre(ParameterCell cell, List<Interval> gradient) {
        double[] fractions = gradient.stream()
                .mapToDouble(slope -> slope.isBounded() && !slope.isPoint() ? slope.high() / slope.width() : 0.5)
                .toArray();
        return ParameterCell.of(cell.at(fractions));
    }

    private Interval valueAt(List<Interval> point) {
        return sweep.forward(read(point), ranges::valueOfNode);
    }

    /** Those of the coordinates that the form reads. */
    private List<Interval> read(List<Interval> point) {
        return Arrays.stream(coordinates).mapToObj(point::get).toList();
    }

    private List<Interval> unnarrowedSlopes(int node, List<Interval> given) {
        FormulaNode formula = ranges.graph().nodes().get(node);
        return formula.domain().contains(given.get(0)) && formula.over(given).isBounded()
                ? formula.slopes(given)
                : Collections.nCopies(given.size(), Interval.ALL);
    }

    /** The face toward which none of the functions with those gradients falls. */
    private static ParameterCell highestFace(ParameterCell cell, List<List<Interval>> gradients) {
        List<Interval> box = new ArrayList<>(cell.box());
        for (int axis = 0; axis < box.size(); axis++) {
            Interval slope = Interval.EMPTY;
            for (List<Interval> gradient : gradients) {
                slope = slope.hull(gradient.get(axis));
            }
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
