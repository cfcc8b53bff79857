package dev.epsnet.constructions.compact.localfit;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.CombinatoricsUtils;
import org.hipparchus.util.MathArrays;

/**
 * Fits Chebyshev series of one total degree to scattered points. The points fill only part of the cube, so many series
 * fit them; it prefers one with few and small coefficients, since a coefficient costs teeth by its logarithm.
 */
public final class ChebyshevLeastSquares {

    /**
     * Keeps the equations positive definite despite rounding. It slows the iteration, but does not bias it. Round:
     * varying it moved sizes by up to 2%.
     */
    static final double DAMPING = 1e-13;

    /**
     * Coefficients near this fraction of the goal, or below, are pressed toward zero. Round: varying it moved sizes by
     * up to 8%.
     */
    private static final double PRESSURE = 0.04;

    /**
     * Coefficients of this many times the target's size would cost teeth, and are held back. Round: varying it moved
     * sizes by up to 1%.
     */
    static final double LARGE = 100;

    private final CheckPoints checks;
    private final int degree;
    private final long[] terms;
    private final double[][] gram;

    public ChebyshevLeastSquares(CheckPoints checks, int degree) {
        this.checks = checks;
        this.degree = degree;
        this.terms = terms(checks.grid().dimension(), degree);
        this.gram = gram();
    }

    /** The number of terms up to that total degree. */
    public static int size(int dimension, int degree) {
        return (int) CombinatoricsUtils.binomialCoefficient(degree + dimension, dimension);
    }

    /** The terms up to that total degree, ascending. */
    static long[] terms(int dimension, int degree) {
        if (dimension == 0) {
            return new long[1];
        }
        return IntStream.rangeClosed(0, degree)
                .boxed()
                .flatMapToLong(last -> Arrays.stream(terms(dimension - 1, degree - last))
                        .map(rest -> rest + PackedDegrees.of(dimension - 1, last)))
                .toArray();
    }

    private double[][] gram() {
        ChebyshevMoments moments = new ChebyshevMoments(checks.grid());
        double[][] matrix = new double[terms.length][terms.length];
        for (int i = 0; i < terms.length; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = moments.ofProduct(terms[i], terms[j]);
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }

    /** The plain fit of each output, which is enough to see how fast errors fall. */
    public List<ChebyshevSeries> rough() {
        CholeskyFactor solver = solver(new double[terms.length]);
        return IntStream.range(0, checks.outputs())
                .mapToObj(
                        output -> series(improved(output, new double[terms.length], new double[terms.length], solver)))
                .toList();
    }

    /** The fit of each output, with coefficients penalised as if they fell steadily from the target's size to the goal. */
    public List<ChebyshevSeries> first() {
        return IntStream.range(0, checks.outputs())
                .mapToObj(output -> penalised(output, new double[terms.length], expected(output)))
                .toList();
    }

    private double scale(int output) {
        return checks.goal(output)
                + checks.error(output, new double[checks.grid().size()]);
    }

    private double[] expected(int output) {
        double scale = scale(output);
        return Arrays.stream(terms)
                .mapToDouble(term -> LARGE
                        * scale
                        * Math.pow(checks.goal(output) / scale, (double) PackedDegrees.total(term) / degree))
                .toArray();
    }

    /** Like {@link #first()}, but with the penalties of the most demanding output for all, so that one factorisation serves. */
    public List<ChebyshevSeries> together() {
        int hardest = IntStream.range(0, checks.outputs())
                .boxed()
                .max(Comparator.comparingDouble(output -> scale(output) / checks.goal(output)))
                .orElseThrow();
        double[] penalties = penalties(hardest, expected(hardest));
        CholeskyFactor solver = solver(penalties);
        return IntStream.range(0, checks.outputs())
                .mapToObj(output -> series(improved(
                        output, improved(output, new double[terms.length], penalties, solver), penalties, solver)))
                .toList();
    }

    /** The fit of each output, with each coefficient penalised relative to its size in an earlier fit of this degree. */
    public List<ChebyshevSeries> after(List<ChebyshevSeries> earlier) {
        return IntStream.range(0, checks.outputs())
                .mapToObj(output -> {
                    ChebyshevSeries series = earlier.get(output);
                    double[] coefficients = new double[terms.length];
                    for (int i = 0; i < series.size(); i++) {
                        coefficients[Arrays.binarySearch(terms, series.term(i))] = series.coefficient(i);
                    }
                    return penalised(output, coefficients, coefficients);
                })
                .toList();
    }

    private ChebyshevSeries penalised(int output, double[] start, double[] expected) {
        double[] penalties = penalties(output, expected);
        return series(improved(output, start, penalties, solver(penalties)));
    }

    private double[] penalties(int output, double[] expected) {
        double pressure = PRESSURE * checks.goal(output);
        return Arrays.stream(expected)
                .map(size -> 1 / (1 + Math.pow(size / pressure, 2)))
                .toArray();
    }

    /** A step from the true residuals, which recovers the digits that the normal equations lose. */
    private double[] improved(int output, double[] coefficients, double[] penalties, CholeskyFactor solver) {
        Interruption.check();
        ChebyshevTable grid = checks.grid();
        double[] pull = grid.moments(terms, checks.residuals(output, grid.values(series(coefficients))));
        Arrays.setAll(pull, i -> pull[i] / grid.size() - penalties[i] * coefficients[i]);
        return MathArrays.ebeAdd(coefficients, solver.solve(pull));
    }

    private CholeskyFactor solver(double[] penalties) {
        return new CholeskyFactor(gram, MathArrays.ebeAdd(penalties, Vectors.filled(terms.length, DAMPING)));
    }

    private ChebyshevSeries series(double[] coefficients) {
        ChebyshevSeries.SeriesSum sum = new ChebyshevSeries.SeriesSum();
        for (int i = 0; i < terms.length; i++) {
            sum.add(terms[i], coefficients[i]);
        }
        return sum.toSeries();
    }
}
