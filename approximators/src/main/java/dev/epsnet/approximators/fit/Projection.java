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
        Spectrum spectrum = Spectrum.ofRows(columns.centred(rows.points, factors), rank);
        double[] scaled = MathArrays.scale(Math.sqrt(rows.size() / spectrum.total()), factors);
        double[][] axes = Arrays.stream(spectrum.vectors())
                .map(axis -> MathArrays.ebeMultiply(axis, scaled))
                .toArray(double[][]::new);
        return new Projection(
                columns.means(), axes.length > 0 ? Matrices.transposed(axes) : new double[factors.length][1]);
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
