package dev.epsnet.proof.norm;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.JetArithmetic;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The norm of a target in a class: the largest of its derivatives up to the class's degree, and of the Hölder constants
 * of the last ones. Each parameter's range is first scaled to [0, 1].
 */
public final class HolderNorm {
    /** A declared norm may be passed by this factor, so that 1 holds for a sine despite rounding. */
    public static final double ROUNDING_ALLOWED = 1 + 1e-9;

    private static final int MAX_CELLS = 4096;
    private static final int SAMPLES = 256;

    /** Code is fitted within this fraction of each range to see its derivatives. */
    private static final int STEPS_FOR_ESTIMATE = 32;

    private final ParameterJets parameterJets;
    private final ManifoldDomain domain;
    private final SmoothnessOrder order;
    private final OptionalDouble declared;
    private final TaylorSpace space;

    private HolderNorm(TargetFunction function, SmoothnessOrder order, OptionalDouble declared) {
        this.parameterJets = new ParameterJets(function);
        this.domain = function.domain();
        this.order = order;
        this.declared = declared.stream().map(norm -> ROUNDING_ALLOWED * norm).findAny();
        this.space = ParameterJets.space(domain.dimension(), order.degree() + 1);
    }

    /**
     * A proved bound on the norm of a formula. It may be above a declared norm that intervals can neither confirm nor refute.
     *
     * @throws BadInputException if a derivative has no bound, or is seen to pass the declared norm
     */
    public static double bound(TargetFunction function, SmoothnessOrder order, OptionalDouble declared) {
        HolderNorm norm = new HolderNorm(function, order, declared);
        return order.exponent() == 1
                ? norm.derivatives(order.degree() + 1)
                : Math.max(norm.derivatives(order.degree()), norm.holderConstant());
    }

    /**
     * Checks only that a formula is in the class at all, which is quicker than a close bound.
     *
     * @throws BadInputException if a derivative has no bound
     */
    public static void requireFinite(TargetFunction function, SmoothnessOrder order) {
        bound(function, order, OptionalDouble.of(Double.MAX_VALUE / 2));
    }

    /** About the norm of any target, from samples. */
    public static double estimate(TargetFunction function, SmoothnessOrder order) {
        HolderNorm norm = new HolderNorm(function, order, OptionalDouble.empty());
        double largest = 0;
        for (ParameterCell point : norm.samples()) {
            for (IntervalJet jet : norm.parameterJets.outputs(
                    point, norm.parameterJets.steps(point.piece(), STEPS_FOR_ESTIMATE), order.degree() + 1)) {
                for (int i = 0; i < norm.space.size(); i++) {
                    double perUnit = Math.pow(
                            STEPS_FOR_ESTIMATE, Math.min(norm.space.degree(i), order.degree() + order.exponent()));
                    largest = Math.max(largest, jet.derivative(i).magnitude() * perUnit);
                }
            }
        }
        return largest;
    }

    private List<ParameterCell> samples() {
        return domain.spreadSites(SAMPLES, new SplittableRandom(0)).stream()
                .map(ParameterCell::of)
                .toList();
    }

    private double derivatives(int highestOrder) {
        DerivativeMaximum maximum = DerivativeMaximum.of(parameterJets, 0, highestOrder, declared);
        if (Double.isInfinite(maximum.bound())) {
            throw unbounded(maximum.witness(), " has no bound near ");
        }
        requireWithinDeclared(
                maximum.witness(), " reaches ", " at " + place(maximum.witness().cell()));
        return maximum.bound();
    }

    private double holderConstant() {
        int degree = order.degree();
        if (declared.isPresent()) {
            requireQuotientsWithinDeclared();
        }
        DerivativeMaximum slope = DerivativeMaximum.of(parameterJets, degree + 1, degree + 1, OptionalDouble.empty());
        if (Double.isFinite(slope.bound())) {
            double size = DerivativeMaximum.of(parameterJets, degree, degree, OptionalDouble.empty())
                    .bound();
            return order.holderConstant(slope.bound(), size, domain.dimension());
        }
        double least = Double.POSITIVE_INFINITY;
        for (int cells = 1; cells <= MAX_CELLS; cells *= 4) {
            least = Math.min(least, holderConstant(domain.cells(cells)));
        }
        if (Double.isInfinite(least)) {
            throw unbounded(slope.witness(), " grows too fast near ");
        }
        return least;
    }

    /** The constants within equal cells, joined: a segment crosses only so many of them. */
    private double holderConstant(List<ParameterCell> cells) {
        int dimension = domain.dimension();
        TaylorSpace extended = ParameterJets.space(dimension + 1, order.degree() + 1);
        JetArithmetic arithmetic = JetArithmetic.withQuotient(extended, order.exponent());
        int[] quotients = IntStream.range(extended.size(order.degree()), extended.size())
                .filter(monomial -> extended.power(monomial, dimension) == 1)
                .toArray();
        double[] sides = IntStream.range(0, dimension)
                .mapToDouble(axis -> domain.relativeWidth(cells.get(0), axis))
                .toArray();
        // The sides are powers of two but for rounding, and a cell may be a shade wider than the first.
        double diameter = 1.001 * Arrays.stream(sides).sum();
        double crossed =
                1 + Arrays.stream(sides).map(side -> Math.rint(1 / side) - 1).sum();
        double largest = 0;
        for (ParameterCell cell : cells) {
            List<Interval> steps = parameterJets.steps(cell.piece(), 1);
            List<IntervalJet> parameters = new ArrayList<>(ParameterJets.variables(extended, cell, steps));
            for (int axis = 0; axis < dimension; axis++) {
                Interval quotient = Interval.ZERO.widen(
                        steps.get(axis).times(order.power(diameter)).high());
                parameters.set(
                        axis,
                        parameters
                                .get(axis)
                                .plus(1, IntervalJet.variable(extended, dimension, Interval.ZERO, quotient)));
            }
            List<IntervalJet> outputs = parameterJets.formulas(arithmetic, cell.piece(), parameters);
            largest = Math.max(
                    largest,
                    DerivativeMaximum.largest(outputs, quotients, cell, Interval::magnitude)
                            .size());
        }
        return Rounding.productUp(largest, order.power(crossed));
    }

    private void requireQuotientsWithinDeclared() {
        List<ParameterCell> points = samples();
        List<List<IntervalJet>> jets = points.stream()
                .map(point -> parameterJets.outputs(point, parameterJets.steps(point.piece(), 1), order.degree()))
                .toList();
        int[] last = IntStream.range(space.size(order.degree() - 1), space.size(order.degree()))
                .toArray();
        for (int i = 0; i < points.size(); i++) {
            for (int j = 0; j < i; j++) {
                double perChange = Math.pow(distance(points.get(i), points.get(j)), -order.exponent());
                List<IntervalJet> changes = new ArrayList<>();
                for (IntervalJet jet : jets.get(i)) {
                    changes.add(jet.plus(-1, jets.get(j).get(changes.size())).times(perChange));
                }
                DerivativeMaximum.DerivativeWitness quotient =
                        DerivativeMaximum.largest(changes, last, points.get(i), Interval::mignitude);
                if (quotient.size() > declared.orElseThrow()) {
                    requireWithinDeclared(
                            quotient,
                            " has a Hölder quotient of ",
                            " between " + place(points.get(i)) + " and " + place(points.get(j)));
                }
            }
        }
    }

    private double distance(ParameterCell first, ParameterCell second) {
        List<Interval> box = domain.piece(first.piece()).box();
        return first.piece() != second.piece()
                ? Double.POSITIVE_INFINITY
                : IntStream.range(0, box.size())
                        .mapToDouble(axis -> first.box()
                                        .get(axis)
                                        .minus(second.box().get(axis))
                                        .magnitude()
                                / box.get(axis).width())
                        .sum();
    }

    private void requireWithinDeclared(DerivativeMaximum.DerivativeWitness witness, String verb, String where) {
        if (witness.size() > declared.orElse(Double.POSITIVE_INFINITY)) {
            boolean isScaled = domain.piece(0).box().stream().anyMatch(range -> Math.abs(range.width() - 1) > 1e-9);
            throw new BadInputException("The target is outside its declared class: " + name(witness) + verb
                    + Wording.number(witness.size(), 4) + where
                    + (isScaled ? ", with each range scaled to [0, 1]" : "") + ", but the norm is "
                    + Wording.number(declared.orElseThrow()) + ". Raise the norm, or leave it out to have it found.");
        }
    }

    private BadInputException unbounded(DerivativeMaximum.DerivativeWitness witness, String verb) {
        return new BadInputException("The target cannot be shown to be in its class: " + name(witness) + verb
                + place(witness.cell()) + ". Name a class of lower order, or use the construction compose.");
    }

    private String place(ParameterCell cell) {
        return domain.describe(cell.centre());
    }

    /** Such as {@code d^3 f / dx^2 dy}, if users know the parameters by name. */
    private String name(DerivativeMaximum.DerivativeWitness witness) {
        String output = parameterJets.function().target().outputs().get(witness.output());
        int degree = space.degree(witness.monomial());
        List<String> names = domain.piece(witness.cell().piece()).coordinates().inputs();
        if (degree == 0) {
            return output;
        }
        if (!names.equals(domain.manifold().namedParameters())
                && !names.equals(domain.manifold().coordinates())) {
            return "a derivative of " + output + " of order " + degree;
        }
        return IntStream.range(0, names.size())
                .filter(axis -> space.power(witness.monomial(), axis) > 0)
                .mapToObj(axis -> raised("d" + names.get(axis), space.power(witness.monomial(), axis)))
                .collect(joining(" ", "the derivative " + raised("d", degree) + " " + output + " / ", ""));
    }

    private static String raised(String base, int power) {
        return power == 1 ? base : base + "^" + power;
    }
}
