package dev.epsnet.manifolds.cloud;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/**
 * Squared distances from many points to a fixed set, by matrix products on a few points at a time. They round relative
 * to the points' lengths, so the points should be centred. Coordinates that the fixed points lack are ignored.
 */
public final class SquaredDistances {
    private static final int POINTS_PER_PRODUCT = 16;
    private static final int POINTS_PER_JOB = 256;

    private final double[][] columns;
    private final double[] squaredLengths;

    public SquaredDistances(double[][] fixed) {
        this.columns = Matrices.transposed(fixed);
        this.squaredLengths = Arrays.stream(fixed)
                .mapToDouble(point -> Vectors.dot(point, point))
                .toArray();
        for (double[] column : columns) {
            MathArrays.scaleInPlace(-2, column);
        }
    }

    /**
     * A centre's Voronoi score: an affine map of a point that is highest for the nearest of several centres. It is half
     * of the point's squared distance to the origin less half of that to the centre, and rounds least near the origin.
     */
    public static Affine score(double[] centre, double[] origin) {
        double[] offset = MathArrays.ebeSubtract(centre, origin);
        return Affine.dense(offset, -Vectors.dot(offset, origin) - Vectors.dot(offset, offset) / 2);
    }

    /** Receives the results for one point. */
    public interface DistanceVisitor {
        /** The array is reused after the call. Each entry is short by the point's own squared length. */
        void visit(int point, double[] shiftedDistances);
    }

    /** Visits each point once, in no fixed order. */
    public void from(double[][] points, Workers workers, DistanceVisitor visitor) {
        int perJob = Math.max(POINTS_PER_PRODUCT, Math.min(POINTS_PER_JOB, points.length / POINTS_PER_PRODUCT));
        workers.forEach((points.length + perJob - 1) / perJob, job -> {
            int end = Math.min(points.length, (job + 1) * perJob);
            double[][] sums = new double[Math.min(points.length, POINTS_PER_PRODUCT)][squaredLengths.length];
            for (int first = job * perJob; first < end; first += sums.length) {
                double[][] some = Arrays.copyOfRange(points, first, Math.min(end, first + sums.length));
                for (double[] sum : sums) {
                    System.arraycopy(squaredLengths, 0, sum, 0, sum.length);
                }
                Matrices.addProduct(sums, some, columns);
                for (int i = 0; i < some.length; i++) {
                    visitor.visit(first + i, sums[i]);
                }
            }
        });
    }

    /** For each point, the nearest of the fixed ones. */
    public int[] nearest(double[][] points, Workers workers) {
        int[] nearest = new int[points.length];
        from(points, workers, (point, distances) -> nearest[point] = OrderStatistics.least(distances));
        return nearest;
    }
}
