package dev.epsnet.proof.norm;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.taylormodel.IntervalJet;
import dev.epsnet.proof.taylormodel.TaylorSpace;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.QRDecomposition;

/** Least squares for a polynomial of some total degree, on the tensor grid of Chebyshev points of a small box. */
public final class LocalPolynomialFit {
    private static final Map<List<Object>, LocalPolynomialFit> MADE = new ConcurrentHashMap<>();
    private static final int MAX_POINTS = 4096;

    /** The Lebesgue function is tabulated at this many points for each degree and axis, as far as effort allows. */
    private static final int CHECKS_PER_DEGREE = 8;

    private static final double MOST_CHECKING = 2e8;

    private final TaylorSpace space;
    private final int degree;
    private final int terms;
    private final List<double[]> points;

    /** By coefficient and point. */
    private final double[][] inverse;

    private LocalPolynomialFit(int degree, List<Interval> box) {
        if (Math.pow(degree + 1.0, box.size()) > MAX_POINTS) {
            throw new OutOfReachException("Fitting code to degree " + degree + " in " + box.size()
                    + " variables takes more than the limit of " + MAX_POINTS + " points a patch.");
        }
        this.space = ParameterJets.space(box.size(), degree);
        this.degree = degree;
        this.terms = space.size(degree);
        this.points = chebyshevGrid(box, degree + 1);
        this.inverse = new QRDecomposition(new Array2DRowRealMatrix(
                        points.stream().map(this::monomials).toArray(double[][]::new), false))
                .getSolver()
                .getInverse()
                .getData();
    }

    static LocalPolynomialFit of(int degree, List<Interval> box) {
        return MADE.computeIfAbsent(List.of(degree, box), key -> new LocalPolynomialFit(degree, box));
    }

    /** The fit at a corner of the domain, where the coefficients are most sensitive. */
    public static LocalPolynomialFit atCorner(int dimension, int degree) {
        return of(degree, Collections.nCopies(dimension, new Interval(0, 1)));
    }

    private static List<double[]> chebyshevGrid(List<Interval> box, int count) {
        return IntStream.range(0, (int) Math.pow(count, box.size()))
                .mapToObj(index -> {
                    double[] point = new double[box.size()];
                    for (int axis = 0, rest = index; axis < point.length; axis++, rest /= count) {
                        point[axis] = box.get(axis).at((1 + Math.cos(Math.PI * (rest % count + 0.5) / count)) / 2);
                    }
                    return point;
                })
                .toList();
    }

    private double[] monomials(double[] point) {
        double[] values = new double[terms];
        Arrays.setAll(values, i -> i == 0 ? 1 : values[space.parent(i)] * point[space.firstAxis(i)]);
        return values;
    }

    /** The polynomial for each of the function's outputs. */
    List<IntervalJet> jets(UnaryOperator<double[]> function) {
        double[][] byOutput = new Array2DRowRealMatrix(
                        points.stream().map(function).toArray(double[][]::new), false)
                .transpose()
                .getData();
        return Arrays.stream(byOutput)
                .map(values -> IntervalJet.of(
                        space,
                        Arrays.stream(inverse)
                                .map(row -> Interval.of(Vectors.dot(row, values)))
                                .toArray(Interval[]::new)))
                .toList();
    }

    /** The most that the sizes of the coefficients add up to, for values no larger than 1. */
    public double gain() {
        return Arrays.stream(inverse)
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .sum();
    }

    /** Allows for the rounding in a fit of values of size 1. */
    public double rounding() {
        return Rounding.error(64L * points.size(), gain());
    }

    /**
     * Bounds the fitted polynomial on its box, for values no larger than 1. It is the same for every box. A polynomial
     * exceeds its largest value on a finer Chebyshev grid by at most a known factor (Ehlich and Zeller, 1964).
     */
    public double lebesgueConstant() {
        int dimension = space.variables();
        double affordable = Math.pow(MOST_CHECKING / terms / points.size(), 1.0 / dimension);
        int count = (int) Math.max(degree + 1, Math.min(affordable, CHECKS_PER_DEGREE * degree));
        double largest = 0;
        for (double[] check : chebyshevGrid(Collections.nCopies(dimension, new Interval(0, 1)), count)) {
            double[] monomials = monomials(check);
            double[] weights = new double[points.size()];
            IntStream.range(0, terms).forEach(term -> Vectors.addTo(weights, monomials[term], inverse[term]));
            largest = Math.max(largest, Arrays.stream(weights).map(Math::abs).sum());
        }
        return (largest + rounding()) / Math.pow(Math.cos(Math.PI * degree / (2.0 * count)), dimension);
    }
}
