package dev.epsnet.proof.graph;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.formula.IntervalGradient;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.bounds.ErrorBreakdown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Bounds, on one cell, the rate at which the errors of all nodes move a result.
 *
 * <p>Let every error grow together from nothing to its full size. The result moves from the true value to the computed
 * one, at a rate that is the sum of each error times the result's derivative in that node, its <em>gain</em>. A forward
 * sweep with every node widened by its own error holds all the values on the way, and a backward sweep holds the gains.
 *
 * <p>A cell has a side for each coordinate, and one for each clamped argument. The values on the way may pass from cell
 * to cell, so it is the largest rate of any cell that bounds the error.
 */
final class ErrorSweep {
    private final GraphRanges ranges;
    private final IntervalSweep sweep;
    private final int[] nodes;
    private final int coordinates;
    private final List<NodeError> errors;
    private final ErrorBreakdown atResult;
    private final List<Interval> whole = new ArrayList<>();
    /** The limits of each side's clamp. */
    private final List<Interval> limits = new ArrayList<>();

    private final Map<Integer, Integer> firstSides = new HashMap<>();
    private final Map<Integer, PiecewiseEnclosure.SlopeCap> caps = new HashMap<>();
    private final BitSet ofProducts = new BitSet();
    /** On a manifold with constraints, the side of each parameter that is itself a coordinate. */
    private final Map<Integer, Integer> parameterSides = new HashMap<>();

    /**
     * What a sweep finds.
     *
     * @param seen the part of each side that the values reach
     * @param value holds the result on the way
     * @param shares for each of {@link #nodes()}, the part of the error that is its own, without rounding
     * @param culprit the node that adds most rounding, or -1
     */
    record CellRate(List<Interval> seen, Interval value, ErrorBreakdown error, double[] shares, int culprit) {}

    ErrorSweep(GraphRanges ranges, LinearForm result, List<NodeError> errors, ErrorBreakdown atResult) {
        this.ranges = ranges;
        this.sweep = new IntervalSweep(ranges.graph(), result);
        this.nodes = sweep.nodes();
        this.errors = errors;
        this.atResult = atResult;
        Arrays.stream(sweep.coordinates())
                .mapToObj(ranges.coordinateBounds().ranges()::get)
                .forEach(whole::add);
        this.coordinates = whole.size();
        ManifoldDomain domain = ranges.coordinateBounds().domain();
        int[] asCoordinates = domain.manifold().isConstrained() ? domain.parameterCoordinates() : new int[0];
        for (int parameter = 0; parameter < asCoordinates.length; parameter++) {
            int side = Arrays.binarySearch(sweep.coordinates(), asCoordinates[parameter]);
            if (side >= 0) {
                parameterSides.put(parameter, side);
            }
        }
        limits.addAll(whole);
        for (int node : nodes) {
            if (!errors.get(node).limits().isEmpty()) {
                List<Interval> arguments = ranges.arguments(node);
                firstSides.put(node, whole.size());
                ofProducts.set(
                        whole.size(),
                        whole.size() + arguments.size(),
                        arguments.size() > 1 && !formula(node).needsJointPatches());
                whole.addAll(arguments);
                limits.addAll(errors.get(node).limits());
                if (ranges.isTabulated(node)
                        || (!formula(node).needsJointPatches()
                                && !formula(node).slopes(arguments).get(0).isBounded())) {
                    caps.put(node, ranges.enclosure(node).cap(errors.get(node).roughness()));
                }
            }
        }
    }

    int[] nodes() {
        return nodes.clone();
    }

    /** The cell of everything. Its first sides are the coordinates. */
    List<Interval> whole() {
        return List.copyOf(whole);
    }

    int coordinates() {
        return coordinates;
    }

    /** Where the side is clamped. Only a dead tail lies beyond. */
    Interval limits(int side) {
        return limits.get(side);
    }

    /** Whether halving the side may tell slopes apart. A product's are just its other argument, whose own sides do that. */
    boolean isTelling(int side) {
        return !ofProducts.get(side);
    }

    int cost() {
        return sweep.cost();
    }

    /** The rate on a cell, unless no values fall in it. Its slope holds for inputs that are off by up to that distance. */
    Optional<CellRate> on(List<Interval> cell, double distance) {
        return isRuledOut(cell) ? Optional.empty() : new CellSweep(cell, distance).run();
    }

    /** Whether constraints exclude the cell. Its first sides hold true coordinates, and so the parameters among them. */
    private boolean isRuledOut(List<Interval> cell) {
        if (parameterSides.isEmpty()) {
            return false;
        }
        ManifoldDomain domain = ranges.coordinateBounds().domain();
        List<Interval> box = new ArrayList<>(domain.piece(0).box());
        parameterSides.forEach((parameter, side) -> box.set(parameter, cell.get(side)));
        return domain.excludes(new ParameterCell(0, box));
    }

    private FormulaNode formula(int node) {
        return ranges.graph().nodes().get(node);
    }

    private final class CellSweep implements IntervalSweep.AdjointListener {
        private final List<Interval> seen;
        private final double distance;
        private final double[] shares = new double[nodes.length];
        /** For each node, its error beyond its block's own, and its slopes. */
        private final double[] further = new double[nodes.length];

        private final List<List<Interval>> slopes = new ArrayList<>(nodes.length);
        private boolean isEmpty;
        private int place;
        private ErrorBreakdown error = atResult;
        private int culprit = -1;
        private double mostRounding;

        CellSweep(List<Interval> cell, double distance) {
            this.seen = new ArrayList<>(cell);
            this.distance = distance;
        }

        Optional<CellRate> run() {
            Interval value = sweep.forward(seen, this::value);
            if (isEmpty) {
                return Optional.empty();
            }
            sweep.backward((node, given) -> slopes.get(--place), this);
            return Optional.of(new CellRate(seen, IntervalGradient.orAll(value), error, shares, culprit));
        }

        private Interval value(int node, List<Interval> given) {
            NodeError added = errors.get(node);
            Interval value;
            if (isEmpty) {
                return Interval.EMPTY;
            } else if (added.arguments().isEmpty()) {
                // These arguments are true values, so a cell that misses their ranges holds no point of the domain.
                isEmpty = IntStream.range(0, given.size())
                        .anyMatch(i -> given.get(i)
                                .intersect(ranges.arguments(node).get(i))
                                .isEmpty());
                value = ranges.valueOfNode(node, given);
                slopes.add(List.of());
            } else {
                List<Interval> off = new ArrayList<>(given.size());
                added.arguments()
                        .forEach(argument -> off.add(
                                IntervalGradient.orAll(given.get(off.size()).widen(argument.within(distance)))));
                value = added.limits().isEmpty() ? unclamped(node, off) : clamped(node, off);
            }
            double relative = Rounding.productUp(added.relative(), value.magnitude());
            double variation =
                    caps.getOrDefault(node, PiecewiseEnclosure.SlopeCap.NONE).variation();
            further[place] = Rounding.inflate(further[place] + relative + variation);
            place++;
            // The function with its steepest pieces left out is within their variation of the true one, and may err by
            // it too.
            return IntervalGradient.orAll(
                    value.widen(Rounding.inflate(added.own().within(distance) + relative + 2 * variation)));
        }

        private Interval unclamped(int node, List<Interval> off) {
            slopes.add(formula(node).slopes(off));
            return formula(node).over(off);
        }

        /** The arguments are first clamped to their ranges, which changes no true value. A narrower clamp is an error. */
        private Interval clamped(int node, List<Interval> off) {
            int first = requireNonNull(firstSides.get(node));

            List<Interval> onTheWay = new ArrayList<>(off.size());
            boolean isInTail = false;
            for (int i = 0; i < off.size(); i++) {
                Interval argument = off.get(i).clampedTo(whole.get(first + i)).intersect(seen.get(first + i));
                isEmpty |= argument.isEmpty();
                isInTail |= !limits.get(first + i).contains(argument);
                seen.set(first + i, argument);

                onTheWay.add(argument.hull(argument.clampedTo(limits.get(first + i))));
            }
            if (isEmpty) {
                return Interval.EMPTY;
            }
            PiecewiseEnclosure.SlopeCap cap = caps.get(node);
            List<Interval> steepness = new ArrayList<>(
                    cap == null
                            ? formula(node).slopes(onTheWay)
                            : List.of(ranges.enclosure(node).slope(onTheWay.get(0), cap.slope())));
            for (int i = 0; i < off.size(); i++) {
                // Past its limits a clamp passes nothing on.
                steepness.set(
                        i,
                        limits.get(first + i).contains(off.get(i))
                                ? steepness.get(i)
                                : steepness.get(i).hull(Interval.ZERO));
            }
            slopes.add(steepness);
            Interval value = ranges.valueWithin(node, onTheWay);
            further[place] = isInTail ? value.width() : 0;
            return value;
        }

        @Override
        public void hear(int node, Interval adjoint, List<Interval> slopes) {
            NodeError added = errors.get(node);
            double gain = adjoint.magnitude();
            ErrorBreakdown local = added.own().plus(new ErrorBreakdown(further[place], 0, 0, 0));
            shares[place] = Rounding.productUp(gain, local.polynomial() + local.squares());
            for (int i = 0; i < added.arguments().size(); i++) {
                local = local.plus(slopes.get(i).magnitude(), added.arguments().get(i));
            }
            error = error.plus(gain, local);
            if (gain * local.rounding() > mostRounding) {
                mostRounding = gain * local.rounding();
                culprit = node;
            }
        }
    }
}
