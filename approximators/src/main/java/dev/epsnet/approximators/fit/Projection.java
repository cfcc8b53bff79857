package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Columns;
import dev.epsnet.manifolds.cloud.Matrices;
import dev.epsnet.manifolds.cloud.Spectrum;
import java.io.Serializable;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** An affine map of the inputs to a few coordinates, scaled so that some rows have a total variance of 1. */
final class Projection implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int POINTS_PER_PRODUCT = 256;

    final double[] origin;

    /** A row for each input, and a column for each coordinate. */
    final double[][] matrix;

    private Projection(double[] origin, double[][] matrix) {
        this.origin = origin;
        this.matrix = matrix;
    }

    /** To the leading principal components of the scaled columns: up to that many, and at least one. */
    static Projection principal(Rows rows, Scaling scaling, int rank) {
        Columns columns = new Columns(rows.points);
        double[] factors = scaling.factors(rows, columns);
        double[][] matrix = axes(columns.centred(rows.points, factors), rank);
        Arrays.setAll(matrix, input -> MathArrays.scale(factors[input], matrix[input]));
        return new Projection(columns.means(), matrix);
    }

    /** The matrix that takes centred points to their leading principal components, with a total variance of 1. */
    static double[][] axes(double[][] centred, int rank) {
        Spectrum spectrum = Spectrum.ofRows(centred, rank);
        double[][] axes = spectrum.vectors();
        Arrays.setAll(axes, j -> MathArrays.scale(Math.sqrt(centred.length / spectrum.total()), axes[j]));
        return axes.length > 0 ? Matrices.transposed(axes) : new double[centred[0].length][1];
    }

    /** The first coordinates alone, whose total variance is then a little under 1. */
    Projection leading(int count) {
        return new Projection(
                origin,
                Arrays.stream(matrix)
                        .map(row -> Arrays.copyOf(row, Math.min(count, row.length)))
                        .toArray(double[][]::new));
    }

    /** This map, and then the matrix. */
    Projection then(double[][] next) {
        return new Projection(origin, Matrices.product(matrix, next));
    }

    int rank() {
        return matrix[0].length;
    }

    double[][] of(double[][] points) {
        double[][] images = new double[points.length][];
        for (int first = 0; first < points.length; first += POINTS_PER_PRODUCT) {
            double[][] some = Arrays.copyOfRange(points, first, Math.min(points.length, first + POINTS_PER_PRODUCT));
            double[][] mapped = Matrices.transposed(Frame.coordinates(Matrices.transposed(matrix), origin, some));
            System.arraycopy(mapped, 0, images, first, mapped.length);
        }
        return images;
    }
}
