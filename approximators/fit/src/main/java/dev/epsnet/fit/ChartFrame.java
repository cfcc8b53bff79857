package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.hipparchus.util.MathArrays;

/** A chart's coordinates: the principal components of its weighted points, scaled so that their variances sum to 1. */
final class ChartFrame {
    private static final double STRETCH_POWER = 0.4;
    private static final double STRETCH_FLOOR = 0.2;

    /** Points with less variance than this, where all rows together have 1, differ by rounding alone. */
    private static final double LEAST_VARIANCE = 1e-24;

    final double[] origin;
    final double[][] axes;
    final double[] variances;

    /** If it {@code followsSlopes}, the points are first stretched along the chart's own gradients. */
    ChartFrame(ChartNeighbourhood near, boolean followsSlopes) {
        double[] weights = MathArrays.normalizeArray(near.heights, 1);
        origin = Matrices.combination(weights, near.rows.points());
        double[][] centred = Matrices.offsets(near.rows.points(), origin);
        UnaryOperator<double[][]> stretch = followsSlopes
                ? new GradientStretch(weighted(near.rows.slopes(), weights), STRETCH_POWER, STRETCH_FLOOR)::of
                : UnaryOperator.identity();
        PrincipalComponents components =
                PrincipalComponents.of(stretch.apply(weighted(centred, weights)), origin.length);
        double total = components.total();
        variances = new double[total > LEAST_VARIANCE ? components.size() : 0];
        Arrays.setAll(variances, j -> components.squares()[j] / total);
        axes = stretch.apply(
                Matrices.scaled(1 / Math.sqrt(total), Arrays.copyOf(components.directions(), variances.length)));
    }

    private static double[][] weighted(double[][] rows, double[] weights) {
        return Matrices.scaled(row -> Math.sqrt(weights[row]), rows);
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
