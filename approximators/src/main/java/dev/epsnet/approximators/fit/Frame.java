package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Matrices;
import dev.epsnet.manifolds.cloud.Spectrum;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/** A chart's coordinates: the principal components of its weighted points, scaled so that their variances sum to 1. */
final class Frame {
    private static final double STRETCH_POWER = 0.4;
    private static final double STRETCH_FLOOR = 0.2;

    /** Points with less variance than this, where all rows together have 1, differ by rounding alone. */
    private static final double LEAST_VARIANCE = 1e-24;

    final double[] origin;
    final double[][] axes;
    final double[] variances;

    /** If it {@code followsSlopes}, the points are first stretched along the chart's own gradients. */
    Frame(Neighbourhood near, boolean followsSlopes) {
        double[] weights = MathArrays.normalizeArray(near.heights, 1);
        origin = Matrices.combination(weights, near.rows.points);
        double[][] centred = Arrays.stream(near.rows.points)
                .map(point -> MathArrays.ebeSubtract(point, origin))
                .toArray(double[][]::new);
        UnaryOperator<double[][]> stretch = followsSlopes
                ? new Stretch(weighted(near.rows.slopes, weights), STRETCH_POWER, STRETCH_FLOOR)::of
                : UnaryOperator.identity();
        Spectrum spectrum = Spectrum.ofRows(stretch.apply(weighted(centred, weights)), origin.length);
        double total = spectrum.total();
        variances = new double[total > LEAST_VARIANCE ? spectrum.size() : 0];
        Arrays.setAll(variances, j -> spectrum.value(j) / total);
        axes = stretch.apply(Arrays.stream(spectrum.vectors())
                .limit(variances.length)
                .map(vector -> MathArrays.scale(1 / Math.sqrt(total), vector))
                .toArray(double[][]::new));
    }

    private static double[][] weighted(double[][] rows, double[] weights) {
        double[][] weighted = new double[rows.length][];
        Arrays.setAll(weighted, row -> MathArrays.scale(Math.sqrt(weights[row]), rows[row]));
        return weighted;
    }

    /** Each of those axes' coordinate at each point. */
    static double[][] coordinates(double[][] axes, double[] origin, double[][] points) {
        double[][] columns = Matrices.transposed(points);
        for (int j = 0; j < origin.length; j++) {
            for (int row = 0; row < points.length; row++) {
                columns[j][row] -= origin[j];
            }
        }
        return Matrices.product(axes, columns);
    }
}
