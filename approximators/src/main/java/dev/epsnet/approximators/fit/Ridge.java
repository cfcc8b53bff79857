package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Cholesky;
import dev.epsnet.manifolds.cloud.Matrices;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** Weighted ridge regression on fixed terms. */
final class Ridge {
    private static final int EASINGS = 20;

    /** Each row's terms and value, times the root of its weight. */
    private final Rows weighted;

    private final double[] heights;
    private final Equations equations;

    /** Takes each term at each row. Rows count by their heights, scaled to mean 1. */
    Ridge(double[][] terms, double[] values, double[] heights, int[] groups) {
        double[] roots = MathArrays.normalizeArray(heights, heights.length);
        Arrays.setAll(roots, row -> Math.sqrt(roots[row]));
        double[][] byRow = Matrices.transposed(terms);
        for (int row = 0; row < roots.length; row++) {
            MathArrays.scaleInPlace(roots[row], byRow[row]);
        }
        this.weighted = new Rows(byRow, MathArrays.ebeMultiply(values, roots), groups);
        this.heights = heights;
        this.equations = Equations.of(weighted.points, weighted.values);
    }

    LeaveOut leaveOut() {
        return new LeaveOut(equations, weighted, heights);
    }

    /** Overshooting a limit costs nothing. That loss is minimised by solving again for eased values, with momentum. */
    double[] coefficients(double[] penalties, Saturation saturation) {
        Cholesky factor = equations.factor(penalties);
        double[] coefficients = factor.solve(equations.moments());
        double[] before = coefficients;
        for (int round = 0; round < EASINGS && saturation.isPresent(); round++) {
            double[] ahead = coefficients.clone();
            Vectors.addTo(ahead, round / (round + 3.0), MathArrays.ebeSubtract(coefficients, before));
            before = coefficients;
            coefficients = factor.solve(Matrices.combination(
                    saturation.eased(weighted.values, Matrices.times(weighted.points, ahead)), weighted.points));
        }
        return coefficients;
    }
}
