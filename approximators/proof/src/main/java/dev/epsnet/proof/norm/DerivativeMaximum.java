package dev.epsnet.proof.norm;

import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.HighestCell;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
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
        long cost = (long) space.size()
                * space.order()
                * (jets.function().program().steps().size()
                        + domain.piece(0).coordinates().steps().size());
        DerivativeWitness[] seen = {new DerivativeWitness(domain.cells().get(0), 0, 0, 0)};
        DerivativeWitness highest = HighestCell.search(
                        domain.cells(),
                        cell -> largestIn.apply(cell, Interval::magnitude),
                        DerivativeWitness::size,
                        top -> {
                            double bound = top.bound().size();
                            DerivativeWitness middle =
                                    largestIn.apply(top.cell().middle(), Interval::mignitude);
                            seen[0] = middle.size() > seen[0].size() ? middle : seen[0];
                            int axis = domain.widestAxis(top.cell());
                            boolean isClose = bound <= CLOSE_ENOUGH * seen[0].size();
                            boolean isAnswered = question.isEmpty()
                                    ? isClose
                                    : bound <= question.getAsDouble()
                                            || (isClose && seen[0].size() > question.getAsDouble());
                            boolean isSpent = 3 * cost * top.halvings() > MAX_OPERATIONS
                                    || domain.relativeWidth(top.cell(), axis) < SMALLEST_SIDE;
                            return isAnswered || isSpent ? OptionalInt.empty() : OptionalInt.of(axis);
                        })
                .bound();
        return new DerivativeMaximum(highest.size(), Double.isFinite(highest.size()) ? seen[0] : highest);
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
