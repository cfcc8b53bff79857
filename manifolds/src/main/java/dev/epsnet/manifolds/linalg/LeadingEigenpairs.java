package dev.epsnet.manifolds.linalg;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The leading eigenvalues of a positive semidefinite matrix, largest first, and their unit eigenvectors. */
public final class LeadingEigenpairs {
    /** An eigenvalue under this fraction of the largest is rounding noise. */
    private static final double NOISE = 1e-13;

    /** A wide matrix is first narrowed to this many directions more than are wanted. */
    private static final int SPARE_DIRECTIONS = 32;

    private static final int NARROWING_ROUNDS = 2;

    private static final LeadingEigenpairs NONE = new LeadingEigenpairs(new double[0], new double[0][]);

    private final double[] values;
    private final double[][] vectors;

    private LeadingEigenpairs(double[] values, double[][] vectors) {
        this.values = values;
        this.vectors = vectors;
    }

    /** Of a symmetric matrix: up to that many eigenvalues, leaving out those that are zero but for rounding. */
    public static LeadingEigenpairs ofSymmetric(double[][] matrix, int most) {
        double trace =
                IntStream.range(0, matrix.length).mapToDouble(i -> matrix[i][i]).sum();
        if (!(trace > Double.MIN_NORMAL)) {
            return NONE;
        }
        SymmetricEigensolver eigen = new SymmetricEigensolver(Arrays.stream(matrix)
                .map(row -> MathArrays.scale(1 / trace, row))
                .toArray(double[][]::new));
        int[] kept = Arrays.stream(OrderStatistics.lowest(MathArrays.scale(-1, eigen.values), most))
                .filter(i -> eigen.values[i] > NOISE)
                .toArray();
        return new LeadingEigenpairs(
                Arrays.stream(kept).mapToDouble(i -> eigen.values[i] * trace).toArray(),
                Arrays.stream(kept).mapToObj(i -> eigen.vectors[i]).toArray(double[][]::new));
    }

    /** Of the rows' Gram matrix, which is not formed if it is large: the principal components of centred rows. */
    public static LeadingEigenpairs ofRows(double[][] rows, int most) {
        int width = rows[0].length;
        if (Math.min(width, rows.length) > 4 * (most + SPARE_DIRECTIONS)) {
            return ofWideRows(rows, most);
        }
        if (width <= rows.length) {
            return ofSymmetric(Matrices.gram(rows), most);
        }
        LeadingEigenpairs dual = ofSymmetric(Matrices.gram(Matrices.transposed(rows)), most);
        double[][] vectors = Matrices.product(dual.vectors, rows);
        Arrays.setAll(vectors, i -> MathArrays.scale(1 / Math.sqrt(dual.values[i]), vectors[i]));
        return new LeadingEigenpairs(dual.values, vectors);
    }

    /** By subspace iteration, from a start that is random but always the same. */
    private static LeadingEigenpairs ofWideRows(double[][] rows, int most) {
        SplittableRandom random = new SplittableRandom(0);
        double[][] columns = Matrices.transposed(rows);
        double[][] scores = new double[most + SPARE_DIRECTIONS][];
        Arrays.setAll(scores, i -> random.doubles(rows.length, -1, 1).toArray());
        double[][] basis = orthonormal(Matrices.product(scores, rows));
        for (int round = 0; round < NARROWING_ROUNDS; round++) {
            basis = orthonormal(Matrices.product(orthonormal(Matrices.product(basis, columns)), rows));
        }
        // A second pass mends what rounding did to the weakest directions.
        basis = orthonormal(basis);
        if (basis.length == 0) {
            return NONE;
        }
        LeadingEigenpairs narrow =
                ofSymmetric(Matrices.gram(Matrices.transposed(Matrices.product(basis, columns))), most);
        return new LeadingEigenpairs(narrow.values, Matrices.product(narrow.vectors, basis));
    }

    /** A basis for the span of a few long rows. */
    private static double[][] orthonormal(double[][] rows) {
        return rows.length == 0 ? rows : ofRows(rows, rows.length).vectors;
    }

    public int size() {
        return values.length;
    }

    public double value(int index) {
        return values[index];
    }

    /** The eigenvectors, as rows. */
    public double[][] vectors() {
        return Arrays.stream(vectors).map(double[]::clone).toArray(double[][]::new);
    }

    /** The sum of the eigenvalues that are kept. */
    public double total() {
        return Arrays.stream(values).sum();
    }
}
