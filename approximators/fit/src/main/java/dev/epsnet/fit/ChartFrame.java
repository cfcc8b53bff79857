package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.LeadingEigenpairs;
import dev.epsnet.manifolds.linalg.Matrices;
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
        origin = Matrices.combination(weights, near.rows.points);
        double[][] centred = Arrays.stream(near.rows.points)
                .map(point -> MathArrays.ebeSubtract(point, origin))
                .toArray(double[][]::new);
        UnaryOperator<double[][]> stretch = followsSlopes
                ? new GradientStretch(weighted(near.rows.slopes, weights), STRETCH_POWER, STRETCH_FLOOR)::of
                : UnaryOperator.identity();
        LeadingEigenpairs eigenpairs =
                LeadingEigenpairs.ofRows(stretch.apply(weighted(centred, weights)), origin.length);
        double total = eigenpairs.total();
        variances = new double[total > LEAST_VARIANCE ? eigenpairs.size() : 0];
        Arrays.setAll(variances, j -> eigenpairs.value(j) / total);
        axes = stretch.apply(Arrays.stream(eigenpairs.vectors())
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
