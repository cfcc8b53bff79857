package dev.epsnet.fit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * A ridge regression's error at groups of rows that are left out in turn, for any penalties. It keeps only a few
 * matrices of the terms' size, however many rows there are.
 */
final class LeaveGroupOut implements Serializable {
    private static final long serialVersionUID = 1;

    /** About this many rows at most are left out in turn. Those of low height are passed over, since they count for little. */
    private static final int MAX_SCORED = 384;

    private static final int LEAST_GROUPS = 4;
    private static final double LEAST_SCORED_HEIGHT = 0.25;
    private static final double LEAST_FREEDOM = 1e-10;

    private final NormalEquations all;
    private final double largestMiss;

    /** The rows of the groups that have no more rows than there are terms, one group after another. */
    private final ScoredRows small;

    private final int[] smallEnds;
    private final List<LargeGroup> large;

    /** Some rows, with a column of terms for each. */
    private record ScoredRows(double[][] terms, double[] values, double[] weights) implements Serializable {
        static ScoredRows of(LabelledRows rows, double[] heights, int[] places, double factor) {
            return new ScoredRows(
                    places.length == 0 ? new double[0][] : Matrices.transposed(Matrices.at(rows.points(), places)),
                    Vectors.at(rows.values(), places),
                    MathArrays.scale(factor, Vectors.at(heights, places)));
        }
    }

    /** The equations without the group, and enough of its rows to stand for all. */
    private record LargeGroup(NormalEquations others, ScoredRows rows) implements Serializable {}

    /** Takes the rows of the equations, whose points are their terms. */
    LeaveGroupOut(NormalEquations all, LabelledRows rows, double[] heights) {
        this.all = all;
        this.largestMiss = 2 * Arrays.stream(rows.values()).map(Math::abs).max().orElseThrow();
        int terms = all.moments().length;
        List<int[]> groups = scoredGroups(heights, rows.groups());
        List<int[]> few = groups.stream().filter(group -> group.length <= terms).toList();
        this.small = ScoredRows.of(
                rows, heights, few.stream().flatMapToInt(Arrays::stream).toArray(), 1);
        this.smallEnds = few.stream().mapToInt(group -> group.length).toArray();
        Arrays.parallelPrefix(smallEnds, Integer::sum);
        this.large = groups.stream()
                .filter(group -> group.length > terms)
                .map(group -> largeGroup(all, rows, heights, group))
                .toList();
    }

    private static LargeGroup largeGroup(NormalEquations all, LabelledRows rows, double[] heights, int[] group) {
        int[] some = Arrays.stream(OrderStatistics.spread(MAX_SCORED, group.length))
                .map(place -> group[place])
                .toArray();
        return new LargeGroup(
                all.less(NormalEquations.of(Matrices.at(rows.points(), group), Vectors.at(rows.values(), group))),
                ScoredRows.of(rows, heights, some, (double) group.length / some.length));
    }

    private static List<int[]> scoredGroups(double[] heights, int[] groups) {
        double least = LEAST_SCORED_HEIGHT * Arrays.stream(heights).max().orElseThrow();
        List<int[]> high = IntStream.range(0, groups.length)
                .boxed()
                .collect(groupingBy(row -> groups[row], LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(rows -> rows.stream().anyMatch(row -> heights[row] >= least))
                .map(rows -> rows.stream().mapToInt(Integer::intValue).toArray())
                .toList();
        long rows = high.stream().mapToInt(group -> group.length).sum();
        int count = (int) Math.min(high.size(), Math.max(LEAST_GROUPS, high.size() * (long) MAX_SCORED / rows));
        return Arrays.stream(OrderStatistics.spread(count, high.size()))
                .mapToObj(high::get)
                .toList();
    }

    int groups() {
        return smallEnds.length + large.size();
    }

    /** The squared errors at rows whose group is left out, weighted as the blend weights them, up to a factor. */
    double error(double[] penalties) {
        double error = smallEnds.length == 0 ? 0 : total(small, smallMisses(penalties));
        for (LargeGroup group : large) {
            double[] coefficients = group.others.factor(penalties).solve(group.others.moments());
            error += total(
                    group.rows,
                    MathArrays.ebeSubtract(group.rows.values, Matrices.combination(coefficients, group.rows.terms)));
        }
        return error;
    }

    private double total(ScoredRows rows, double[] misses) {
        double total = 0;
        for (int row = 0; row < misses.length; row++) {
            double miss = Math.min(largestMiss, Math.abs(misses[row]));
            total += rows.weights[row] * miss * miss;
        }
        return total;
    }

    /** In closed form: with T a group's whitened terms, leaving it out multiplies its misses by (I - TᵀT)⁻¹. */
    private double[] smallMisses(double[] penalties) {
        CholeskyFactor factor = all.factor(penalties);
        double[][] whitened = factor.forward(small.terms);
        double[] misses =
                MathArrays.ebeSubtract(small.values, Matrices.combination(factor.forward(all.moments()), whitened));
        double[] leverages = new double[misses.length];
        for (double[] term : whitened) {
            for (int row = 0; row < leverages.length; row++) {
                leverages[row] += term[row] * term[row];
            }
        }
        int from = 0;
        for (int to : smallEnds) {
            if (to - from == 1) {
                misses[from] /= Math.max(LEAST_FREEDOM, 1 - leverages[from]);
            } else {
                leaveOut(whitened, misses, from, to);
            }
            from = to;
        }
        return misses;
    }

    private static void leaveOut(double[][] whitened, double[] misses, int from, int to) {
        double[][] gram = Matrices.gram(Matrices.map(whitened, term -> Arrays.copyOfRange(term, from, to)));
        double[] result = new CholeskyFactor(Matrices.scaled(-1, gram), 1 + LEAST_FREEDOM)
                .solve(Arrays.copyOfRange(misses, from, to));
        System.arraycopy(result, 0, misses, from, result.length);
    }
}
