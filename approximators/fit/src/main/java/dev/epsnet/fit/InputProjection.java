package dev.epsnet.fit;

import dev.epsnet.manifolds.cloud.ColumnStatistics;
import dev.epsnet.manifolds.linalg.LeadingEigenpairs;
import dev.epsnet.manifolds.linalg.Matrices;
import java.io.Serializable;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** An affine map of the inputs to a few coordinates, scaled so that some rows have a total variance of 1. */
final class InputProjection implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int POINTS_PER_PRODUCT = 256;

    final double[] origin;

    /** A row for each input, and a column for each coordinate. */
    final double[][] matrix;

    private InputProjection(double[] origin, double[][] matrix) {
        this.origin = origin;
        this.matrix = matrix;
    }

    /** To the leading principal components of the scaled columns: up to that many, and at least one. */
    static InputProjection principal(LabelledRows rows, ColumnScaling scaling, int rank) {
        ColumnStatistics columns = new ColumnStatistics(rows.points);
        double[] factors = scaling.factors(rows, columns);
        double[][] matrix = axes(columns.centred(rows.points, factors), rank);
        Arrays.setAll(matrix, input -> MathArrays.scale(factors[input], matrix[input]));
        return new InputProjection(columns.means(), matrix);
    }

    /** The matrix that takes centred points to their leading principal components, with a total variance of 1. */
    static double[][] axes(double[][] centred, int rank) {
        LeadingEigenpairs eigenpairs = LeadingEigenpairs.ofRows(centred, rank);
        double[][] axes = eigenpairs.vectors();
        Arrays.setAll(axes, j -> MathArrays.scale(Math.sqrt(centred.length / eigenpairs.total()), axes[j]));
        return axes.length > 0 ? Matrices.transposed(axes) : new double[centred[0].length][1];
    }

    /** The first coordinates alone, whose total variance is then a little under 1. */
    InputProjection leading(int count) {
        return new InputProjection(
                origin,
                Arrays.stream(matrix)
                        .map(row -> Arrays.copyOf(row, Math.min(count, row.length)))
                        .toArray(double[][]::new));
    }

    /** This map, and then the matrix. */
    InputProjection then(double[][] next) {
        return new InputProjection(origin, Matrices.product(matrix, next));
    }

    int rank() {
        return matrix[0].length;
    }

    double[][] of(double[][] points) {
        double[][] images = new double[points.length][];
        for (int first = 0; first < points.length; first += POINTS_PER_PRODUCT) {
            double[][] some = Arrays.copyOfRange(points, first, Math.min(points.length, first + POINTS_PER_PRODUCT));
            double[][] mapped = Matrices.transposed(ChartFrame.coordinates(Matrices.transposed(matrix), origin, some));
            System.arraycopy(mapped, 0, images, first, mapped.length);
        }
        return images;
    }
}
