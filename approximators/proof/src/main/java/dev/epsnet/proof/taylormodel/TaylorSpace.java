package dev.epsnet.proof.taylormodel;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.hipparchus.util.CombinatoricsUtils;

/** The monomials of Taylor models with some variables and some order, numbered by rising degree, and their tables. */
public final class TaylorSpace {
    private static final Map<List<Integer>, TaylorSpace> MADE = new ConcurrentHashMap<>();

    private final int variables;
    private final int order;
    private final List<List<Integer>> exponents = new ArrayList<>();

    /** How many monomials there are up to each degree. */
    final int[] countUpTo;

    /** The monomial that is the product of two, for the pairs whose product is within the order. */
    final int[][] products;

    /** Whether the monomial is a square, and so never negative. */
    final boolean[] isEven;

    /** By axis and monomial: the monomial with one power fewer of that variable, or -1. */
    final int[][] lowered;

    /** By axis and monomial: the power of that variable. */
    final int[][] powers;

    /** The coefficient of s^j in ((1 + s) / 2)^k, at [k][j]. These are exact. */
    final double[][] halved;

    private TaylorSpace(int variables, int order) {
        this.variables = variables;
        this.order = order;
        this.countUpTo = new int[order + 1];
        for (int degree = 0; degree <= order; degree++) {
            list(List.of(), degree);
            countUpTo[degree] = exponents.size();
        }
        Map<List<Integer>, Integer> numbers = new HashMap<>();
        exponents.forEach(monomial -> numbers.put(monomial, numbers.size()));
        this.products = new int[size()][];
        this.isEven = new boolean[size()];
        this.lowered = new int[variables][size()];
        this.powers = new int[variables][size()];
        for (int i = 0; i < size(); i++) {
            List<Integer> monomial = exponents.get(i);
            int degree = monomial.stream().mapToInt(Integer::intValue).sum();
            products[i] = exponents.subList(0, countUpTo[order - degree]).stream()
                    .mapToInt(other -> requireNonNull(numbers.get(shifted(monomial, other::get))))
                    .toArray();
            isEven[i] = monomial.stream().allMatch(power -> power % 2 == 0);
            for (int axis = 0; axis < variables; axis++) {
                int along = axis;
                lowered[axis][i] = numbers.getOrDefault(shifted(monomial, other -> other == along ? -1 : 0), -1);
                powers[axis][i] = monomial.get(axis);
            }
        }
        this.halved = new double[order + 1][order + 1];
        for (int k = 0; k <= order; k++) {
            for (int j = 0; j <= k; j++) {
                halved[k][j] = Math.scalb((double) CombinatoricsUtils.binomialCoefficient(k, j), -k);
            }
        }
    }

    /** The space for an order of at least 1. Its tables are made once. */
    public static TaylorSpace of(int variables, int order) {
        return MADE.computeIfAbsent(List.of(variables, order), key -> new TaylorSpace(variables, order));
    }

    private void list(List<Integer> prefix, int degreeLeft) {
        if (prefix.size() == variables) {
            exponents.add(prefix);
            return;
        }
        for (int power = degreeLeft; power >= (prefix.size() == variables - 1 ? degreeLeft : 0); power--) {
            list(Stream.concat(prefix.stream(), Stream.of(power)).toList(), degreeLeft - power);
        }
    }

    private static List<Integer> shifted(List<Integer> monomial, IntUnaryOperator change) {
        List<Integer> shifted = new ArrayList<>(monomial);
        for (int axis = 0; axis < shifted.size(); axis++) {
            shifted.set(axis, shifted.get(axis) + change.applyAsInt(axis));
        }
        return shifted;
    }

    public int variables() {
        return variables;
    }

    public int order() {
        return order;
    }

    /** The number of monomials. */
    public int size() {
        return exponents.size();
    }

    /** The number of monomials up to that degree, which come first. */
    public int size(int degree) {
        return degree < 0 ? 0 : countUpTo[degree];
    }

    public int degree(int monomial) {
        int degree = 0;
        while (countUpTo[degree] <= monomial) {
            degree++;
        }
        return degree;
    }

    public int power(int monomial, int axis) {
        return powers[axis][monomial];
    }

    /** The first variable in a monomial that is not the constant. */
    public int firstAxis(int monomial) {
        int axis = 0;
        while (powers[axis][monomial] == 0) {
            axis++;
        }
        return axis;
    }

    /** The monomial divided by its first variable. */
    public int parent(int monomial) {
        return lowered[firstAxis(monomial)][monomial];
    }

    /** The model of a value that is somewhere in the interval. */
    public TaylorModel constant(Interval value) {
        double[] coefficients = new double[size()];
        coefficients[0] = value.isBounded() ? value.middle() : 0;
        return new TaylorModel(this, coefficients, value.isBounded() ? value.radius() : Double.POSITIVE_INFINITY);
    }

    /** The model that runs over the interval, or a shade more, as one variable runs over [-1, 1]. */
    public TaylorModel variable(int axis, Interval range) {
        double[] coefficients = new double[size()];
        coefficients[0] = range.middle();
        coefficients[1 + axis] = range.radius();
        return new TaylorModel(this, coefficients, 0);
    }
}
