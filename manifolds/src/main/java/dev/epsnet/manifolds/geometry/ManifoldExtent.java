package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.domain.Embedding;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Intervals that hold a manifold, rigorously but not tightly.
 *
 * @param coordinates one for each of its own coordinates
 * @param inputs one for each of the network's inputs, which also holds the manifold's thickness
 * @param isExact whether the inputs are the parameters themselves
 */
public record ManifoldExtent(List<Interval> coordinates, List<Interval> inputs, boolean isExact) {
    private static final int STEPS_SPENT = 20_000;
    private static final int MAX_FIRST_CELLS = 64;
    private static final int MAX_CELLS = 100_000;

    /** No certificate reaches farther from the domain than this fraction of an input's range. */
    private static final double REACH = 1e-3;

    /**
     * Encloses the manifold.
     *
     * @throws OutOfReachException if its formulas cannot be bounded
     */
    public static ManifoldExtent of(ManifoldDomain domain) {
        Program shape = domain.piece(0).coordinates();
        Deque<ParameterCell> pending = new ArrayDeque<>(firstCells(domain));
        List<Interval> hull = new ArrayList<>(Collections.nCopies(shape.resultCount(), Interval.EMPTY));
        for (int examined = 0; !pending.isEmpty(); examined++) {
            ParameterCell cell = pending.pop();
            if (domain.excludes(cell)) {
                continue;
            }
            List<Interval> ranges = domain.enclosure(cell);
            if (ranges.stream().allMatch(Interval::isBounded)) {
                IntStream.range(0, hull.size())
                        .forEach(i -> hull.set(i, hull.get(i).hull(ranges.get(i))));
            } else if (examined < MAX_CELLS) {
                cell.halves(domain.widestAxis(cell)).forEach(pending::push);
            } else {
                throw new OutOfReachException(
                        "The manifold's coordinates cannot be bounded near " + domain.describe(cell.centre()) + ".");
            }
        }
        List<Interval> inputs = domain.manifold()
                .embedding()
                .map(map -> IntStream.range(0, map.ambient())
                        .mapToObj(input -> lifted(map, input, hull))
                        .toList())
                .orElse(hull);
        return new ManifoldExtent(
                List.copyOf(hull),
                inputs.stream()
                        .map(range -> range.widen(domain.manifold().thickness()))
                        .toList(),
                domain.manifold().embedding().isEmpty()
                        && shape.steps().stream().allMatch(Step.Input.class::isInstance));
    }

    /** Cells that cover the manifold, as many as intervals can go through in a moment. */
    static List<ParameterCell> firstCells(ManifoldDomain domain) {
        int count = Math.min(
                MAX_FIRST_CELLS,
                STEPS_SPENT / domain.piece(0).coordinates().steps().size());
        return domain.cells(count).stream()
                .filter(cell -> !domain.excludes(cell))
                .toList();
    }

    private static Interval lifted(Embedding map, int input, List<Interval> coordinates) {
        Interval sum = Interval.ZERO;
        for (int coordinate = 0; coordinate < coordinates.size(); coordinate++) {
            sum = sum.plus(coordinates.get(coordinate).times(map.entry(input, coordinate)));
        }
        return sum;
    }

    /** The inputs' intervals, with room for inputs that are slightly off the manifold. */
    public List<Interval> paddedInputs() {
        DoubleSummaryStatistics widths =
                inputs.stream().mapToDouble(Interval::width).summaryStatistics();
        // An input that varies by rounding alone sets no scale. One that is just in small units does.
        double scale = inputs.stream()
                .mapToDouble(Interval::width)
                .filter(width -> width > (isExact ? 0 : 1e-9 * widths.getMax()))
                .min()
                .orElse(1);
        return inputs.stream().map(range -> range.widen(REACH * scale)).toList();
    }

    /** How far every input can be off the manifold and still be within its range. It is negative if there is no room. */
    public double roomWithin(List<Interval> ranges) {
        double room = Double.POSITIVE_INFINITY;
        for (int i = 0; i < inputs.size(); i++) {
            room = Math.min(
                    room, Rounding.sumDown(inputs.get(i).low(), -ranges.get(i).low()));
            room = Math.min(
                    room, Rounding.sumDown(ranges.get(i).high(), -inputs.get(i).high()));
        }
        return room;
    }
}
