package dev.epsnet.manifolds.linalg;

import java.util.Arrays;
import java.util.List;
import org.hipparchus.util.MathArrays;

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

    public static double[] filled(int size, double value) {
        double[] filled = new double[size];
        Arrays.fill(filled, value);
        return filled;
    }

    /** The values at those indices. */
    public static double[] at(double[] values, int[] indices) {
        double[] chosen = new double[indices.length];
        Arrays.setAll(chosen, i -> values[indices[i]]);
        return chosen;
    }

    public static double rootMeanSquare(double[] values) {
        return MathArrays.safeNorm(values) / Math.sqrt(values.length);
    }

    public static double[] mean(List<double[]> points) {
        double[] mean = new double[points.get(0).length];
        for (double[] point : points) {
            addTo(mean, 1.0 / points.size(), point);
        }
        return mean;
    }

    /**
     * The dual basis: for each vector, the one whose dot product with any other gives that vector's weight in the
     * nearest combination of them all. The damping is that of {@link CholeskyFactor#ofProducts}.
     */
    public static double[][] duals(double[][] vectors, double damping) {
        CholeskyFactor factor = CholeskyFactor.ofProducts(vectors, damping);
        return Matrices.map(
                Matrices.identity(vectors.length), unit -> Matrices.combination(factor.solve(unit), vectors));
    }
}
