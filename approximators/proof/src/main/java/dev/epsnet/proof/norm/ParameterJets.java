package dev.epsnet.proof.norm;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.JetArithmetic;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.CombinatoricsUtils;

/** A manifold and its target as jets in the parameters. Each variable is a parameter, counted in steps of a given length. */
public record ParameterJets(TargetFunction function) {
    /** The most monomials in a jet. Products of two take its square in time. */
    private static final int MAX_TERMS = 5_000;

    /** The space of jets of that degree, or of degree 1 if that is more. */
    public static TaylorSpace space(int dimension, int degree) {
        if (CombinatoricsUtils.binomialCoefficientDouble(dimension + degree, degree) > MAX_TERMS) {
            throw new OutOfReachException("Polynomials of degree " + degree + " in " + dimension
                    + " variables have too many terms. Name a class of lower order.");
        }
        return TaylorSpace.of(dimension, Math.max(1, degree));
    }

    /** The cell's parameters. */
    public static List<IntervalJet> variables(TaylorSpace space, ParameterCell cell, List<Interval> steps) {
        Interruption.check();
        return IntStream.range(0, steps.size())
                .mapToObj(axis -> IntervalJet.variable(space, axis, cell.box().get(axis), steps.get(axis)))
                .toList();
    }

    /** The length of each parameter's range, divided into that many steps. */
    public List<Interval> steps(int piece, int count) {
        return function.domain().piece(piece).box().stream()
                .map(range -> Interval.of(range.high()).plus(-range.low()).dividedBy(count))
                .toList();
    }

    public List<IntervalJet> coordinates(JetArithmetic arithmetic, int piece, List<IntervalJet> parameters) {
        return function.domain().piece(piece).coordinates().evaluate(arithmetic, parameters);
    }

    /** The outputs of a target that is a formula. */
    List<IntervalJet> formulas(JetArithmetic arithmetic, int piece, List<IntervalJet> parameters) {
        return function.program()
                .evaluate(arithmetic, function.arguments(coordinates(arithmetic, piece, parameters), parameters));
    }

    /**
     * The outputs in a cell that is a point but for rounding. Those of a formula are enclosed. Code has no derivatives to
     * offer, so it is fitted within a step of the point.
     */
    public List<IntervalJet> outputs(ParameterCell cell, List<Interval> steps, int degree) {
        TaylorSpace space = space(steps.size(), degree);
        if (function.target() instanceof Target.Formulas) {
            return formulas(JetArithmetic.of(space), cell.piece(), variables(space, cell, steps));
        }
        List<Interval> box = function.domain().piece(cell.piece()).box();
        double[] centre = cell.centre().parameters();
        List<Interval> sides = IntStream.range(0, centre.length)
                .mapToObj(axis -> {
                    double most = 0.999 * steps.get(axis).middle();
                    return new Interval(
                            box.get(axis).contains(centre[axis] - most) ? -1 : 0,
                            box.get(axis).contains(centre[axis] + most) ? 1 : 0);
                })
                .toList();
        return LocalPolynomialFit.of(degree, sides).jets(offsets -> {
            double[] parameters = new double[centre.length];
            Arrays.setAll(
                    parameters,
                    axis -> centre[axis] + offsets[axis] * steps.get(axis).middle());
            return function.at(new Site(cell.piece(), parameters)).values();
        });
    }
}
