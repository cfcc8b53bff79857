package dev.epsnet.manifolds.linalg;

import dev.epsnet.api.error.Interruption;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** A symmetric matrix as L Lᵀ, for solving with many right sides at the speed of {@link Matrices}. */
public final class CholeskyFactor {
    /** No pivot falls below this fraction of its diagonal entry, so rounding cannot break the factoring. */
    private static final double LEAST_PIVOT = 1e-14;

    /** The rows of Lᵀ. */
    private final double[][] upper;

    /** Factors a positive semidefinite matrix with positive numbers added to its diagonal. */
    public CholeskyFactor(double[][] matrix, double[] added) {
        int size = matrix.length;
        upper = new double[size][];
        double[] weights = new double[size];
        for (int i = 0; i < size; i++) {
            Interruption.check();
            double[] row = matrix[i].clone();
            row[i] += added[i];
            double least = LEAST_PIVOT * row[i];
            Matrices.addCombination(row, negatedColumn(i, weights), upper, 0, i, i, size);
            if (row[i] <= least) {
                row[i] = Math.max(least / LEAST_PIVOT, Double.MIN_NORMAL);
                Arrays.fill(row, i + 1, size, 0);
            }
            Arrays.fill(row, 0, i, 0);
            MathArrays.scaleInPlace(1 / Math.sqrt(row[i]), row);
            upper[i] = row;
        }
    }

    /** The same, with one number added all along the diagonal. */
    public CholeskyFactor(double[][] matrix, double added) {
        this(matrix, Vectors.filled(matrix.length, added));
    }

    /** Factors the dot products of a few vectors, with each one's own square raised by the fraction {@code damping}. */
    public static CholeskyFactor ofProducts(double[][] vectors, double damping) {
        double[][] gram = Matrices.map(vectors, vector -> Matrices.times(vectors, vector));
        double[] added = new double[gram.length];
        Arrays.setAll(added, i -> gram[i][i] > Double.MIN_NORMAL ? damping * gram[i][i] : 1);
        return new CholeskyFactor(gram, added);
    }

    /** L⁻¹ times a matrix. */
    public double[][] forward(double[][] rows) {
        double[][] solved = new double[upper.length][];
        double[] weights = new double[upper.length];
        for (int i = 0; i < upper.length; i++) {
            Interruption.check();
            solved[i] = rows[i].clone();
            Matrices.addCombination(solved[i], negatedColumn(i, weights), solved, 0, i, 0, solved[i].length);
            MathArrays.scaleInPlace(1 / upper[i][i], solved[i]);
        }
        return solved;
    }

    /** L⁻¹ times a vector. */
    public double[] forward(double[] vector) {
        double[] solved = vector.clone();
        for (int i = 0; i < solved.length; i++) {
            double[] row = upper[i];
            double value = solved[i] / row[i];
            solved[i] = value;
            for (int j = i + 1; j < solved.length; j++) {
                solved[j] -= value * row[j];
            }
        }
        return solved;
    }

    /** The matrix's inverse times a vector. */
    public double[] solve(double[] vector) {
        double[] solved = forward(vector);
        for (int i = solved.length - 1; i >= 0; i--) {
            solved[i] = (solved[i] - Vectors.dot(upper[i], solved, i + 1)) / upper[i][i];
        }
        return solved;
    }

    private double[] negatedColumn(int column, double[] into) {
        for (int row = 0; row < column; row++) {
            into[row] = -upper[row][column];
        }
        return into;
    }
}
