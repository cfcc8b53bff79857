package dev.epsnet.manifolds.linalg;

import java.util.List;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;

/** Plain operations on arrays. Hipparchus has the others; its own dot product is a far slower, compensated one. */
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] a, double[] b) {
        return dot(a, b, 0);
    }

    /** From that index on, in four running sums, since the compiler may not reorder one. */
    static double dot(double[] a, double[] b, int from) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int i = from;
        for (; i + 3 < a.length; i += 4) {
            first += a[i] * b[i];
            second += a[i + 1] * b[i + 1];
            third += a[i + 2] * b[i + 2];
            fourth += a[i + 3] * b[i + 3];
        }
        for (; i < a.length; i++) {
            first += a[i] * b[i];
        }
        return first + second + third + fourth;
    }

    public static boolean isFinite(double[] values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                return false;
            }
        }
        return true;
    }

    public static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    /** Adds {@code factor} times {@code source} to the start of {@code sum}. */
    public static void addTo(double[] sum, double factor, double[] source) {
        for (int i = 0; i < source.length; i++) {
            sum[i] += factor * source[i];
        }
    }

    /** Widens the box from {@code low} to {@code high} so that it holds the point. */
    public static void include(double[] low, double[] high, double[] point) {
        for (int i = 0; i < low.length; i++) {
            low[i] = Math.min(low[i], point[i]);
            high[i] = Math.max(high[i], point[i]);
        }
    }

    public static double[] mean(List<double[]> points) {
        double[] mean = new double[points.get(0).length];
        for (double[] point : points) {
            addTo(mean, 1.0 / points.size(), point);
        }
        return mean;
    }

    /**
     * The weights of the combination of {@code columns} that is nearest to some vector, given each column's dot
     * product with that vector. Each column's own square is raised by the fraction {@code damping}.
     */
    public static double[] solveNormal(double[][] columns, double[] products, double damping) {
        return new CholeskyDecomposition(new Array2DRowRealMatrix(gram(columns, damping), false), 0, 0)
                .getSolver()
                .solve(new ArrayRealVector(products, false))
                .toArray();
    }

    /** For each column, the vector whose dot product with any other gives that column's weight in {@link #solveNormal}. */
    public static double[][] duals(double[][] columns, double damping) {
        CholeskyFactor factors = new CholeskyFactor(gram(columns, damping), new double[columns.length]);
        double[][] duals = Matrices.identity(columns.length);
        for (int i = 0; i < duals.length; i++) {
            duals[i] = Matrices.combination(factors.solve(duals[i]), columns);
        }
        return duals;
    }

    private static double[][] gram(double[][] columns, double damping) {
        double[][] gram = new double[columns.length][columns.length];
        for (int i = 0; i < gram.length; i++) {
            for (int j = 0; j <= i; j++) {
                gram[i][j] = dot(columns[i], columns[j]);
                gram[j][i] = gram[i][j];
            }
            gram[i][i] = gram[i][i] > Double.MIN_NORMAL ? gram[i][i] * (1 + damping) : 1;
        }
        return gram;
    }
}
