package dev.epsnet.approximators.smooth;

import static java.util.stream.Collectors.joining;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.approximators.taylor.Jet;
import dev.epsnet.approximators.taylor.JetArithmetic;
import dev.epsnet.approximators.taylor.TaylorSpace;
import dev.epsnet.manifolds.geometry.Cell;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.TargetFunction;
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
public final class Norm {
    /** A declared norm may be passed by this factor, so that 1 holds for a sine despite rounding. */
    public static final double ROUNDING_ALLOWED = 1 + 1e-9;

    private static final int MAX_CELLS = 4096;
    private static final int SAMPLES = 256;

    /** Code is fitted within this fraction of each range to see its derivatives. */
    private static final int STEPS_FOR_ESTIMATE = 32;

    private final Expansions expansions;
    private final Domain domain;
    private final Order order;
    private final OptionalDouble declared;
    private final TaylorSpace space;

    private Norm(TargetFunction function, Order order, OptionalDouble declared) {
        this.expansions = new Expansions(function);
        this.domain = function.domain();
        this.order = order;
        this.declared = declared.stream().map(norm -> ROUNDING_ALLOWED * norm).findAny();
        this.space = Expansions.space(domain.dimension(), order.degree() + 1);
    }

    /**
     * A proved bound on the norm of a formula. It may be above a declared norm that intervals can neither confirm nor refute.
     *
     * @throws BadInputException if a derivative has no bound, or is seen to pass the declared norm
     */
    public static double bound(TargetFunction function, Order order, OptionalDouble declared) {
        Norm norm = new Norm(function, order, declared);
        return order.exponent() == 1
                ? norm.derivatives(order.degree() + 1)
                : Math.max(norm.derivatives(order.degree()), norm.holderConstant());
    }

    /**
     * Checks only that a formula is in the class at all, which is quicker than a close bound.
     *
     * @throws BadInputException if a derivative has no bound
     */
    public static void requireFinite(TargetFunction function, Order order) {
        bound(function, order, OptionalDouble.of(Double.MAX_VALUE / 2));
    }

    /** About the norm of any target, from samples. */
    public static double estimate(TargetFunction function, Order order) {
        Norm norm = new Norm(function, order, OptionalDouble.empty());
        double largest = 0;
        for (Cell point : norm.samples()) {
            for (Jet jet : norm.expansions.outputs(
                    point, norm.expansions.steps(point.piece(), STEPS_FOR_ESTIMATE), order.degree() + 1)) {
                for (int i = 0; i < norm.space.size(); i++) {
                    double perUnit = Math.pow(
                            STEPS_FOR_ESTIMATE, Math.min(norm.space.degree(i), order.degree() + order.exponent()));
                    largest = Math.max(largest, jet.derivative(i).magnitude() * perUnit);
                }
            }
        }
        return largest;
    }

    private List<Cell> samples() {
        return domain.spreadSites(SAMPLES, new SplittableRandom(0)).stream()
                .map(Cell::of)
                .toList();
    }

    private double derivatives(int highestOrder) {
        Peak peak = Peak.of(expansions, 0, highestOrder, declared);
        if (Double.isInfinite(peak.bound())) {
            throw unbounded(peak.witness(), " has no bound near ");
        }
        requireWithinDeclared(
                peak.witness(), " reaches ", " at " + place(peak.witness().cell()));
        return peak.bound();
    }

    private double holderConstant() {
        int degree = order.degree();
        if (declared.isPresent()) {
            requireQuotientsWithinDeclared();
        }
        Peak slope = Peak.of(expansions, degree + 1, degree + 1, OptionalDouble.empty());
        if (Double.isFinite(slope.bound())) {
            double size =
                    Peak.of(expansions, degree, degree, OptionalDouble.empty()).bound();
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
    private double holderConstant(List<Cell> cells) {
        int dimension = domain.dimension();
        TaylorSpace extended = Expansions.space(dimension + 1, order.degree() + 1);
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
        for (Cell cell : cells) {
            List<Interval> steps = expansions.steps(cell.piece(), 1);
            List<Jet> parameters = new ArrayList<>(Expansions.variables(extended, cell, steps));
            for (int axis = 0; axis < dimension; axis++) {
                Interval quotient = Interval.ZERO.widen(
                        steps.get(axis).times(order.power(diameter)).high());
                parameters.set(
                        axis, parameters.get(axis).plus(1, Jet.variable(extended, dimension, Interval.ZERO, quotient)));
            }
            List<Jet> outputs = expansions.formulas(arithmetic, cell.piece(), parameters);
            largest = Math.max(
                    largest,
                    Peak.largest(outputs, quotients, cell, Interval::magnitude).size());
        }
        return Rounding.productUp(largest, order.power(crossed));
    }

    private void requireQuotientsWithinDeclared() {
        List<Cell> points = samples();
        List<List<Jet>> jets = points.stream()
                .map(point -> expansions.outputs(point, expansions.steps(point.piece(), 1), order.degree()))
                .toList();
        int[] last = IntStream.range(space.size(order.degree() - 1), space.size(order.degree()))
                .toArray();
        for (int i = 0; i < points.size(); i++) {
            for (int j = 0; j < i; j++) {
                double perChange = Math.pow(distance(points.get(i), points.get(j)), -order.exponent());
                List<Jet> changes = new ArrayList<>();
                for (Jet jet : jets.get(i)) {
                    changes.add(jet.plus(-1, jets.get(j).get(changes.size())).times(perChange));
                }
                Peak.Witness quotient = Peak.largest(changes, last, points.get(i), Interval::mignitude);
                if (quotient.size() > declared.orElseThrow()) {
                    requireWithinDeclared(
                            quotient,
                            " has a Hölder quotient of ",
                            " between " + place(points.get(i)) + " and " + place(points.get(j)));
                }
            }
        }
    }

    private double distance(Cell first, Cell second) {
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

    private void requireWithinDeclared(Peak.Witness witness, String verb, String where) {
        if (witness.size() > declared.orElse(Double.POSITIVE_INFINITY)) {
            boolean isScaled = domain.piece(0).box().stream().anyMatch(range -> Math.abs(range.width() - 1) > 1e-9);
            throw new BadInputException("The target is outside its declared class: " + name(witness) + verb
                    + Wording.number(witness.size(), 4) + where
                    + (isScaled ? ", with each range scaled to [0, 1]" : "") + ", but the norm is "
                    + Wording.number(declared.orElseThrow()) + ". Raise the norm, or leave it out to have it found.");
        }
    }

    private BadInputException unbounded(Peak.Witness witness, String verb) {
        return new BadInputException("The target cannot be shown to be in its class: " + name(witness) + verb
                + place(witness.cell()) + ". Name a class of lower order, or use the construction compose.");
    }

    private String place(Cell cell) {
        return domain.describe(cell.centre());
    }

    /** Such as {@code d^3 f / dx^2 dy}, if users know the parameters by name. */
    private String name(Peak.Witness witness) {
        String output = expansions.function().target().outputs().get(witness.output());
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
