package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Cholesky;
import dev.epsnet.manifolds.cloud.Matrices;
import dev.epsnet.manifolds.cloud.Ranks;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.hipparchus.util.MathArrays;

/** Weighted ridge regression on fixed terms, with the error of leaving out each group of rows in closed form. */
final class Ridge {
    /** Each diagonal entry grows by this fraction, which is above the rounding in it. */
    private static final double JITTER = 1e-13;

    /** About this many rows at most are left out in turn. Low ones are passed over, since they count for little. */
    private static final int MAX_SCORED = 384;

    private static final double LEAST_SCORED_HEIGHT = 0.25;
    private static final double LEAST_FREEDOM = 1e-10;
    private static final int EASINGS = 20;

    private final double[][] gram;
    private final double[] moments;
    private final double[][] weighted;
    private final double[] weightedValues;

    private final double[][] scoredTerms;
    private final double[] scoredValues;
    private final double[] scoredHeights;
    private final int[] groupEnds;
    private final double largestMiss;

    /** Takes each term at each row. Rows count by their heights, scaled to mean 1. */
    Ridge(double[][] terms, double[] values, double[] heights, int[] groups) {
        double[] roots = MathArrays.normalizeArray(heights, heights.length);
        Arrays.setAll(roots, row -> Math.sqrt(roots[row]));
        weighted = Matrices.transposed(terms);
        for (int row = 0; row < roots.length; row++) {
            MathArrays.scaleInPlace(roots[row], weighted[row]);
        }
        weightedValues = MathArrays.ebeMultiply(values, roots);
        gram = Matrices.gram(weighted);
        moments = Matrices.combination(weightedValues, weighted);
        List<List<Integer>> scored = scoredGroups(heights, groups);
        int[] rows = scored.stream()
                .flatMap(List::stream)
                .mapToInt(Integer::intValue)
                .toArray();
        groupEnds = scored.stream().mapToInt(List::size).toArray();
        Arrays.parallelPrefix(groupEnds, Integer::sum);
        scoredTerms = Matrices.transposed(Rows.at(weighted, rows));
        scoredValues = Rows.at(weightedValues, rows);
        scoredHeights = Rows.at(heights, rows);
        largestMiss = 2 * Arrays.stream(weightedValues).map(Math::abs).max().orElseThrow();
    }

    private static List<List<Integer>> scoredGroups(double[] heights, int[] groups) {
        double least = LEAST_SCORED_HEIGHT * Arrays.stream(heights).max().orElseThrow();
        Map<Integer, List<Integer>> members = new LinkedHashMap<>();
        for (int row = 0; row < groups.length; row++) {
            members.computeIfAbsent(groups[row], group -> new ArrayList<>()).add(row);
        }
        List<List<Integer>> high = members.values().stream()
                .filter(rows -> rows.stream().anyMatch(row -> heights[row] >= least))
                .toList();
        long rows = high.stream().mapToInt(List::size).sum();
        int count = (int) Math.min(high.size(), Math.max(4, high.size() * (long) MAX_SCORED / rows));
        return Arrays.stream(Ranks.spread(count, high.size()))
                .mapToObj(high::get)
                .toList();
    }

    int scoredGroups() {
        return groupEnds.length;
    }

    /** Overshooting a limit costs nothing. That loss is minimised by solving again for eased values, with momentum. */
    double[] coefficients(double[] penalties, Saturation saturation) {
        Cholesky factor = factor(penalties);
        double[] coefficients = factor.solve(moments);
        double[] before = coefficients;
        for (int round = 0; round < EASINGS && saturation.isPresent(); round++) {
            double[] ahead = coefficients.clone();
            Vectors.addTo(ahead, round / (round + 3.0), MathArrays.ebeSubtract(coefficients, before));
            before = coefficients;
            coefficients = factor.solve(
                    Matrices.combination(saturation.eased(weightedValues, Matrices.times(weighted, ahead)), weighted));
        }
        return coefficients;
    }

    /** The squared errors at rows whose group is left out, weighted as the blend weights them, up to a factor. */
    double heldOutError(double[] penalties) {
        Cholesky factor = factor(penalties);
        double[][] whitened = factor.forward(scoredTerms);
        double[] misses = MathArrays.ebeSubtract(scoredValues, Matrices.combination(factor.forward(moments), whitened));
        double[] leverages = new double[misses.length];
        for (double[] term : whitened) {
            for (int row = 0; row < leverages.length; row++) {
                leverages[row] += term[row] * term[row];
            }
        }
        double error = 0;
        int from = 0;
        for (int to : groupEnds) {
            if (to - from == 1) {
                misses[from] /= Math.max(LEAST_FREEDOM, 1 - leverages[from]);
            } else {
                leaveOut(whitened, misses, from, to);
            }
            for (; from < to; from++) {
                double miss = Math.min(largestMiss, Math.abs(misses[from]));
                error += scoredHeights[from] * miss * miss;
            }
        }
        return error;
    }

    /** Multiplies a group's misses by (I - TᵀT)⁻¹, through the smaller of TᵀT and TTᵀ. */
    private static void leaveOut(double[][] whitened, double[] misses, int from, int to) {
        double[][] own = new double[whitened.length][];
        Arrays.setAll(own, term -> Arrays.copyOfRange(whitened[term], from, to));
        double[] result = Arrays.copyOfRange(misses, from, to);
        if (result.length <= own.length) {
            result = identityLess(Matrices.gram(own)).solve(result);
        } else {
            double[] change =
                    identityLess(Matrices.gram(Matrices.transposed(own))).solve(Matrices.times(own, result));
            Vectors.addTo(result, 1, Matrices.combination(change, own));
        }
        System.arraycopy(result, 0, misses, from, result.length);
    }

    private static Cholesky identityLess(double[][] matrix) {
        double[] ones = new double[matrix.length];
        Arrays.fill(ones, 1 + LEAST_FREEDOM);
        Arrays.setAll(matrix, i -> MathArrays.scale(-1, matrix[i]));
        return new Cholesky(matrix, ones);
    }

    private Cholesky factor(double[] penalties) {
        double[] added = new double[penalties.length];
        Arrays.setAll(added, term -> penalties[term] + JITTER * gram[term][term]);
        return new Cholesky(gram, added);
    }
}
