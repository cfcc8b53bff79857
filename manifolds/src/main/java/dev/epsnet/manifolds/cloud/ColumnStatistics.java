package dev.epsnet.manifolds.cloud;

import dev.epsnet.manifolds.linalg.Matrices;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.hipparchus.util.MathArrays;

/** The mean and the standard deviation of each coordinate of some points. */
public final class ColumnStatistics {
    /** A spread under this fraction of the values' size is rounding. */
    private static final double ROUNDING = 1e-14;

    private final double[] means;
    private final double[] deviations;

    public ColumnStatistics(double[][] points) {
        // Sums are taken from the first point, so that a constant column has a deviation of exactly zero.
        double[] first = points[0];
        double[] shift = new double[first.length];
        for (double[] point : points) {
            for (int j = 0; j < shift.length; j++) {
                shift[j] += (point[j] - first[j]) / points.length;
            }
        }
        means = MathArrays.ebeAdd(first, shift);
        deviations = new double[means.length];
        for (double[] point : points) {
            for (int j = 0; j < means.length; j++) {
                deviations[j] += (point[j] - means[j]) * (point[j] - means[j]);
            }
        }
        for (int j = 0; j < means.length; j++) {
            double deviation = Math.sqrt(deviations[j] / points.length);
            deviations[j] = deviation > ROUNDING * Math.abs(means[j]) ? deviation : 0;
        }
    }

    public double[] means() {
        return means.clone();
    }

    /** They are zero for constant columns. */
    public double[] deviations() {
        return deviations.clone();
    }

    /** The factors that give each column a deviation of 1, or 0 for a constant one. */
    public double[] standardising() {
        return Arrays.stream(deviations)
                .map(deviation -> deviation > 0 ? 1 / deviation : 0)
                .toArray();
    }

    /** How many times the deviation of the widest column is that of the narrowest that is not constant. */
    public double disparity() {
        DoubleSummaryStatistics varying =
                Arrays.stream(deviations).filter(deviation -> deviation > 0).summaryStatistics();
        return varying.getCount() == 0 ? 1 : varying.getMax() / varying.getMin();
    }

    /** The points less the means, with each column times its factor. */
    public double[][] centred(double[][] points, double[] factors) {
        return Matrices.map(points, point -> centred(point, means, factors));
    }

    /** The point less the origin, with each coordinate times its factor. Any more coordinates are ignored. */
    public static double[] centred(double[] point, double[] origin, double[] factors) {
        double[] centred = new double[origin.length];
        for (int j = 0; j < centred.length; j++) {
            centred[j] = (point[j] - origin[j]) * factors[j];
        }
        return centred;
    }
}
