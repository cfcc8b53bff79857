package dev.epsnet.proof.norm;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a search by intervals found of the largest of some derivatives, with each parameter scaled to [0, 1].
 *
 * @param bound none of them is larger anywhere; infinite if one could not be bounded
 * @param witness the one that could not be bounded, or else the largest that is known to be reached
 */
record DerivativeMaximum(double bound, DerivativeWitness witness) {
    /** The search is content with a bound this many times what it has seen. */
    private static final double CLOSE_ENOUGH = 1.02;

    private static final long MAX_OPERATIONS = 20_000_000;
    private static final double SMALLEST_SIDE = 0x1p-30;

    /** One derivative of one output, in one cell. */
    record DerivativeWitness(ParameterCell cell, int output, int monomial, double size) {}

    private record QueuedCell(DerivativeWitness largest, int depth) {}

    /**
     * Halves the cell with the largest bound, until that is near a value seen.
     *
     * @param question if present, the search goes on only until it knows on which side of that the peak lies
     */
    static DerivativeMaximum of(ParameterJets jets, int lowestOrder, int highestOrder, OptionalDouble question) {
        ManifoldDomain domain = jets.function().domain();
        TaylorSpace space = ParameterJets.space(domain.dimension(), highestOrder);
        BiFunction<ParameterCell, ToDoubleFunction<Interval>, DerivativeWitness> largestIn = (cell, size) -> largest(
                jets.outputs(cell, jets.steps(cell.piece(), 1), highestOrder),
                IntStream.range(space.size(lowestOrder - 1), space.size(highestOrder))
                        .toArray(),
                cell,
                size);
        // Among cells with no bound the deepest goes first, since a kink may fill a whole surface of them.
        Queue<QueuedCell> open = new PriorityQueue<>(
                Comparator.<QueuedCell>comparingDouble(each -> each.largest().size())
                        .thenComparingInt(QueuedCell::depth)
                        .reversed());
        domain.cells().forEach(cell -> open.add(new QueuedCell(largestIn.apply(cell, Interval::magnitude), 0)));
        long cost = (long) space.size()
                * space.order()
                * (jets.function().program().steps().size()
                        + domain.piece(0).coordinates().steps().size());
        DerivativeWitness seen = new DerivativeWitness(domain.cells().get(0), 0, 0, 0);
        for (long spent = 0; ; spent += 3 * cost) {
            Interruption.check();
            QueuedCell worst = open.remove();
            ParameterCell cell = worst.largest().cell();
            double bound = worst.largest().size();
            DerivativeWitness middle = largestIn.apply(cell.middle(), Interval::mignitude);
            seen = middle.size() > seen.size() ? middle : seen;
            int axis = domain.widestAxis(cell);
            boolean isClose = bound <= CLOSE_ENOUGH * seen.size();
            boolean isAnswered = question.isEmpty()
                    ? isClose
                    : bound <= question.getAsDouble() || (isClose && seen.size() > question.getAsDouble());
            if (isAnswered || spent > MAX_OPERATIONS || domain.relativeWidth(cell, axis) < SMALLEST_SIDE) {
                return new DerivativeMaximum(bound, Double.isFinite(bound) ? seen : worst.largest());
            }
            cell.halves(axis)
                    .forEach(half ->
                            open.add(new QueuedCell(largestIn.apply(half, Interval::magnitude), worst.depth() + 1)));
        }
    }

    /** Of equals, the one of lowest order. */
    static DerivativeWitness largest(
            List<IntervalJet> outputs, int[] monomials, ParameterCell cell, ToDoubleFunction<Interval> measure) {
        DerivativeWitness largest = new DerivativeWitness(cell, 0, monomials[0], 0);
        for (int output = 0; output < outputs.size(); output++) {
            for (int monomial : monomials) {
                Interval derivative = outputs.get(output).derivative(monomial);
                double size = measure.applyAsDouble(derivative.isEmpty() ? Interval.ALL : derivative);
                largest = size > largest.size() ? new DerivativeWitness(cell, output, monomial, size) : largest;
            }
        }
        return largest;
    }
}
