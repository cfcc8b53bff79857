package dev.epsnet.constructions.compact;

import dev.epsnet.api.Tolerance;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Chebyshev interpolation on the cube [-1, 1]^d. The grid doubles along each axis whose last coefficients still matter.
 *
 * @param excess how many times too large those coefficients are on the finest grid tried
 * @param roughestAxis the axis along which the series converges most slowly
 * @param points those of the finest grid tried
 */
record ChebyshevInterpolation(List<ChebyshevSeries> series, double excess, int roughestAxis, int points) {

    /** That of the first grid. Round: varying it moved sizes by up to 6%. */
    private static final int FIRST_DEGREE = 8;

    /** Past it a box is halved. Round: varying it moved sizes by up to 1%. */
    private static final int MAX_DEGREE = 64;

    /** Just admits the finest grid in three dimensions, of 65³ points. */
    private static final int MAX_POINTS = 350_000;

    /** A larger grid is not tried where the series converges as slowly as it does at a crease. */
    private static final int CHEAP_POINTS = 30_000;

    /** Coefficients below this fraction of the largest value are the rounding of the transform. */
    private static final double NOISE = Math.ulp(1.0);

    static ChebyshevInterpolation of(UnaryOperator<double[]> function, int dimension, List<Tolerance> tolerances) {
        int[] degrees = new int[dimension];
        Arrays.fill(degrees, FIRST_DEGREE);
        double[] earlierTails = new double[dimension];
        while (true) {
            Interpolant interpolant = interpolate(function, degrees, tolerances);
            double[] tails = interpolant.tails(degrees);
            int roughest = IntStream.range(0, dimension)
                    .boxed()
                    .max(Comparator.comparingDouble(
                            axis -> tails[axis] > 1 ? MAX_DEGREE + tails[axis] : interpolant.degree(axis)))
                    .orElseThrow();
            int[] finer = degrees.clone();
            Arrays.setAll(finer, axis -> tails[axis] > 1 ? 2 * finer[axis] : finer[axis]);
            if (tails[roughest] <= 1
                    || Arrays.stream(finer).max().orElseThrow() > MAX_DEGREE
                    || points(finer)
                            > (interpolant.isCreased(earlierTails[roughest], tails[roughest])
                                    ? CHEAP_POINTS
                                    : MAX_POINTS)) {
                return new ChebyshevInterpolation(interpolant.series(), tails[roughest], roughest, points(degrees));
            }
            degrees = finer;
            earlierTails = tails;
        }
    }

    private static int points(int[] degrees) {
        return Arrays.stream(degrees).reduce(1, (product, degree) -> product * (degree + 1));
    }

    private static Interpolant interpolate(
            UnaryOperator<double[]> function, int[] degrees, List<Tolerance> tolerances) {
        double[][] cosines =
                Arrays.stream(degrees).mapToObj(ChebyshevInterpolation::cosines).toArray(double[][]::new);
        long[] terms = new long[points(degrees)];
        double[][] values = new double[tolerances.size()][terms.length];
        for (int index = 0; index < terms.length; index++) {
            double[] point = new double[degrees.length];
            for (int axis = 0, rest = index; axis < degrees.length; rest /= degrees[axis++] + 1) {
                point[axis] = cosines[axis][rest % (degrees[axis] + 1)];
                terms[index] += PackedDegrees.of(axis, rest % (degrees[axis] + 1));
            }
            double[] outputs = function.apply(point);
            for (int output = 0; output < outputs.length; output++) {
                values[output][index] = outputs[output];
            }
        }
        List<ChebyshevSeries> series = new ArrayList<>();
        double[] goals = new double[values.length];
        for (int output = 0; output < values.length; output++) {
            DoubleSummaryStatistics sizes =
                    Arrays.stream(values[output]).map(Math::abs).summaryStatistics();
            goals[output] = PolynomialCircuit.goal(tolerances.get(output).at(sizes.getMin()), degrees.length);
            double threshold = Math.max(PolynomialCircuit.NEGLIGIBLE * goals[output], NOISE * sizes.getMax());
            double[] coefficients = values[output];
            for (double[] table : cosines) {
                coefficients = transformFirstAxis(coefficients, table);
            }
            ChebyshevSeries.SeriesSum sum = new ChebyshevSeries.SeriesSum();
            for (int index = 0; index < terms.length; index++) {
                if (Math.abs(coefficients[index]) > threshold) {
                    sum.add(terms[index], coefficients[index]);
                }
            }
            series.add(sum.toSeries());
        }
        return new Interpolant(series, goals);
    }

    /** One full turn of cos(π j / degree), whose first half is the grid. */
    static double[] cosines(int degree) {
        return IntStream.range(0, 2 * degree)
                .mapToDouble(j -> Math.sin(Math.PI * (degree - 2 * j) / (2 * degree)))
                .toArray();
    }

    /** The cosine transform along the axis that varies fastest, which then becomes the one that varies slowest. */
    static double[] transformFirstAxis(double[] values, double[] cosines) {
        int degree = cosines.length / 2;
        double[][] matrix = new double[degree + 1][degree + 1];
        for (int k = 0; k <= degree; k++) {
            for (int j = 0; j <= degree; j++) {
                double ends = (k % degree == 0 ? 0.5 : 1) * (j % degree == 0 ? 0.5 : 1);
                matrix[k][j] = 2 * ends / degree * cosines[j * k % cosines.length];
            }
        }
        int lines = values.length / (degree + 1);
        double[] coefficients = new double[values.length];
        for (int line = 0; line < lines; line++) {
            double[] along = Arrays.copyOfRange(values, line * (degree + 1), (line + 1) * (degree + 1));
            for (int k = 0; k <= degree; k++) {
                coefficients[k * lines + line] = Vectors.dot(matrix[k], along);
            }
        }
        return coefficients;
    }

    /** A series for each output, and the error that each should stay within. */
    private record Interpolant(List<ChebyshevSeries> series, double[] goals) {
        /** For each axis, the size of the last two degrees, since a symmetric target has only every other one. */
        double[] tails(int[] degrees) {
            double[] tails = new double[degrees.length];
            for (int output = 0; output < goals.length; output++) {
                for (int axis = 0; axis < tails.length; axis++) {
                    int along = axis;
                    ChebyshevSeries tail = series.get(output)
                            .filter((term, size) -> PackedDegrees.along(term, along) >= degrees[along] - 1);
                    tails[axis] = Math.max(tails[axis], tails.length * tail.norm() / goals[output]);
                }
            }
            return tails;
        }

        /**
         * At a crease the tail is soon a small part of the series, but a doubling cuts it only about fourfold. That of an
         * oscillation stays large, and then drops at once.
         */
        boolean isCreased(double earlierTail, double tail) {
            double size = IntStream.range(0, goals.length)
                    .mapToDouble(output -> series.get(output).norm() / goals[output])
                    .max()
                    .orElseThrow();
            double fall = earlierTail / tail;
            return tail < size / 20 && fall > 1 && fall < 8 && tail > Math.pow(fall, 3);
        }

        int degree(int axis) {
            return series.stream().mapToInt(each -> each.degree(axis)).max().orElseThrow();
        }
    }
}
