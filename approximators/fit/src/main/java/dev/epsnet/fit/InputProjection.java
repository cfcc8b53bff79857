package dev.epsnet.fit;

import dev.epsnet.manifolds.cloud.ColumnStatistics;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import java.io.Serializable;
import java.util.Arrays;

/**
 * An affine map of the inputs to a few coordinates, scaled so that some rows have a total variance of 1.
 *
 * @param matrix a row for each input, and a column for each coordinate
 */
record InputProjection(double[] origin, double[][] matrix) implements Serializable {
    /** Points are copied to be mapped, about this many numbers at a time. */
    private static final int NUMBERS_PER_PRODUCT = 1 << 18;

    /** To the leading principal components of the scaled columns: up to that many, and at least one. */
    static InputProjection principal(LabelledRows rows, ColumnScaling scaling, int rank) {
        ColumnStatistics columns = new ColumnStatistics(rows.points());
        double[] factors = scaling.factors(rows, columns);
        double[][] matrix = axes(columns.centred(rows.points(), factors), rank);
        return new InputProjection(columns.means(), Matrices.scaled(input -> factors[input], matrix));
    }

    /** The matrix that takes centred points to their leading principal components, with a total variance of 1. */
    static double[][] axes(double[][] centred, int rank) {
        PrincipalComponents components = PrincipalComponents.of(centred, rank);
        double[][] axes = Matrices.scaled(Math.sqrt(centred.length / components.total()), components.directions());
        return axes.length > 0 ? Matrices.transposed(axes) : new double[centred[0].length][1];
    }

    /** The first coordinates alone, whose total variance is then a little under 1. */
    InputProjection leading(int count) {
        return new InputProjection(
                origin, Matrices.map(matrix, row -> Arrays.copyOf(row, Math.min(count, row.length))));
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
        double[][] axes = Matrices.transposed(matrix);
        int step = 1 + NUMBERS_PER_PRODUCT / origin.length;
        for (int first = 0; first < points.length; first += step) {
            double[][] some = Arrays.copyOfRange(points, first, Math.min(points.length, first + step));
            double[][] mapped = Matrices.transposed(ChartFrame.coordinates(axes, origin, some));
            System.arraycopy(mapped, 0, images, first, mapped.length);
        }
        return images;
    }
}
