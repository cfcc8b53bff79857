package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;

/** Weighted ridge regression on fixed terms. */
final class RidgeRegression {
    private static final int SATURATION_ROUNDS = 20;

    /** Each row's terms and value, times the root of its weight. */
    private final LabelledRows weighted;

    private final double[] heights;
    private final NormalEquations equations;

    /** Takes each term at each row. Rows count by their heights, scaled to mean 1. */
    RidgeRegression(double[][] terms, double[] values, double[] heights, int[] groups) {
        double[] roots = MathArrays.normalizeArray(heights, heights.length);
        Arrays.setAll(roots, row -> Math.sqrt(roots[row]));
        double[][] byRow = Matrices.scaled(row -> roots[row], Matrices.transposed(terms));
        this.weighted = new LabelledRows(byRow, MathArrays.ebeMultiply(values, roots), groups);
        this.heights = heights;
        this.equations = NormalEquations.of(weighted.points(), weighted.values());
    }

    LeaveGroupOut leaveOut() {
        return new LeaveGroupOut(equations, weighted, heights);
    }

    /** Overshooting a limit costs nothing. That loss is minimised by solving again with those values moved to the fit, with momentum. */
    double[] coefficients(double[] penalties, SaturationLimits saturation) {
        CholeskyFactor factor = equations.factor(penalties);
        double[] coefficients = factor.solve(equations.moments());
        double[] before = coefficients;
        for (int round = 0; round < SATURATION_ROUNDS && saturation.isPresent(); round++) {
            double[] ahead = coefficients.clone();
            Vectors.addTo(ahead, round / (round + 3.0), MathArrays.ebeSubtract(coefficients, before));
            before = coefficients;
            coefficients = factor.solve(Matrices.combination(
                    saturation.eased(weighted.values(), Matrices.times(weighted.points(), ahead)), weighted.points()));
        }
        return coefficients;
    }
}
