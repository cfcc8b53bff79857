package dev.epsnet.manifolds.linalg;

import dev.epsnet.api.error.Interruption;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The eigenvalues and eigenvectors of a symmetric matrix, by Householder reflections and implicit QR steps on whole
 * rows. Hipparchus's solver is slower, and may not converge where many eigenvalues are zero but for rounding.
 */
final class SymmetricEigensolver {
    private static final double EPSILON = Math.ulp(1.0);

    /** In no order. */
    final double[] values;

    /** As rows. */
    final double[][] vectors;

    /** Entry i joins i and i + 1 in the tridiagonal form. */
    private final double[] couplings;

    /** Overwrites the matrix, whose entries must be finite and whose largest should be about 1. */
    SymmetricEigensolver(double[][] matrix) {
        int size = matrix.length;
        values = new double[size];
        couplings = new double[size];
        vectors = Matrices.identity(size);
        double[][] mirrors = new double[size][];
        for (int last = size - 1; last > 0; last--) {
            values[last] = matrix[last][last];
            mirrors[last] = reduce(matrix, last);
        }
        values[0] = matrix[0][0];
        for (int last = 1; last < size; last++) {
            reflect(mirrors[last]);
        }
        System.arraycopy(Matrices.transposed(vectors), 0, vectors, 0, size);
        diagonalise();
    }

    /** Clears a row and its column but for one coupling, by the reflection I - v vᵀ of the block above. Returns v. */
    private double[] reduce(double[][] matrix, int last) {
        double[] mirror = Arrays.copyOf(matrix[last], last);
        double length = Math.sqrt(Vectors.dot(mirror, mirror));
        if (length < EPSILON * EPSILON) {
            return new double[last];
        }
        couplings[last - 1] = -Math.copySign(length, mirror[last - 1]);
        mirror[last - 1] -= couplings[last - 1];
        MathArrays.scaleInPlace(1 / Math.sqrt(length * Math.abs(mirror[last - 1])), mirror);
        double[] image = new double[last];
        Matrices.addCombination(image, mirror, matrix, 0, last, 0, last);
        Vectors.addTo(image, -Vectors.dot(image, mirror) / 2, mirror);
        for (int row = 0; row < last; row++) {
            subtractTwo(matrix[row], mirror[row], image, image[row], mirror);
        }
        return mirror;
    }

    private static void subtractTwo(double[] row, double p, double[] a, double q, double[] b) {
        for (int i = 0; i < a.length; i++) {
            row[i] -= p * a[i] + q * b[i];
        }
    }

    private void reflect(double[] mirror) {
        double[] along = new double[mirror.length];
        Matrices.addCombination(along, mirror, vectors, 0, mirror.length, 0, mirror.length);
        for (int row = 0; row < mirror.length; row++) {
            Vectors.addTo(vectors[row], -mirror[row], along);
        }
    }

    /** A coupling is dropped once it is rounding to the whole matrix, so clusters of tiny eigenvalues cost nothing. */
    private void diagonalise() {
        double negligible = EPSILON
                * IntStream.range(0, values.length)
                        .mapToDouble(i -> Math.abs(values[i]) + Math.abs(couplings[i]))
                        .max()
                        .orElseThrow();
        int last = values.length - 1;
        while (last > 0) {
            Interruption.check();
            int first = last;
            while (first > 0 && Math.abs(couplings[first - 1]) > negligible) {
                first--;
            }
            if (first == last) {
                last--;
            } else {
                step(first, last);
            }
        }
    }

    /** One QR step with Wilkinson's shift, which always converges, chasing a bulge from first to last. */
    private void step(int first, int last) {
        double half = (values[last - 1] - values[last]) / 2;
        double square = couplings[last - 1] * couplings[last - 1];
        double shift = values[last] - square / (half + Math.copySign(Math.sqrt(half * half + square), half));
        double kept = values[first] - shift;
        double bulge = couplings[first];
        for (int i = first; i < last; i++) {
            double length = Math.sqrt(kept * kept + bulge * bulge);
            double cos = length > 0 ? kept / length : 1;
            double sin = length > 0 ? bulge / length : 0;
            if (i > first) {
                couplings[i - 1] = length;
            }
            double mixed = sin * (values[i + 1] - values[i]) + 2 * cos * couplings[i];
            values[i] += sin * mixed;
            values[i + 1] -= sin * mixed;
            couplings[i] = cos * mixed - couplings[i];
            kept = couplings[i];
            if (i + 1 < last) {
                bulge = sin * couplings[i + 1];
                couplings[i + 1] *= cos;
            }
            rotate(vectors[i], vectors[i + 1], cos, sin);
        }
    }

    private static void rotate(double[] first, double[] second, double cos, double sin) {
        for (int i = 0; i < first.length; i++) {
            double a = first[i];
            double b = second[i];
            first[i] = cos * a + sin * b;
            second[i] = cos * b - sin * a;
        }
    }
}
