package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Weights for some covers, none negative and all summing to 1, chosen by the covers' errors on held-out rows.
 *
 * @param risk the error, raised by {@link #CAUTION}
 */
record CoverMixture(double[] weights, double error, double risk) {
    /** Each cover in the mixture must lower the error by this fraction, for it costs space and time. */
    private static final double PRICE = 0.003;

    /** Each cover's squared error is raised by this many rows' worth, up to a limit, which pulls the weights together. */
    private static final double CAUTION = 4;

    private static final double MOST_CAUTION = 0.25;
    /** A smaller weight serves only to cancel errors by chance. */
    private static final double LEAST_WEIGHT = 0.05;

    private static final int PARTS = 5;

    /** Keeps the equations solvable where a cover makes no error at all. */
    private static final double TINY = 1e-290;

    /**
     * The best mixture of those that are affordable, by trying each set of covers.
     *
     * @param misses each cover's error at each row
     * @param costs each cover's part of the budget, which is 1; some cover must be within it
     */
    static CoverMixture best(double[][] misses, double[] costs) {
        double caution = Math.min(MOST_CAUTION, CAUTION / effectiveRows(misses));
        double[][] products = Matrices.scaled(1.0 / misses[0].length, Matrices.gram(Matrices.transposed(misses)));
        return IntStream.range(1, 1 << misses.length)
                .mapToObj(set -> BitSet.valueOf(new long[] {set}).stream().toArray())
                .filter(set -> Arrays.stream(Vectors.at(costs, set)).sum() <= 1)
                .map(set -> of(set, products, caution))
                .filter(mixture ->
                        Arrays.stream(mixture.weights).allMatch(weight -> weight == 0 || weight >= LEAST_WEIGHT))
                .min(Comparator.comparingDouble(mixture -> mixture.risk * (1 + PRICE * mixture.used().length)))
                .orElseThrow();
    }

    /** How many rows the best cover's squared error rests on, in effect: few, if a few misses dwarf the rest. */
    private static double effectiveRows(double[][] misses) {
        double[] least = Arrays.stream(misses)
                .min(Comparator.comparingDouble(each -> Vectors.dot(each, each)))
                .orElseThrow();
        double total = Vectors.dot(least, least);
        return total > 0
                ? 1
                        / Arrays.stream(least)
                                .map(miss -> Math.pow(miss * miss / total, 2))
                                .sum()
                : least.length;
    }

    private static CoverMixture of(int[] set, double[][] products, double caution) {
        double[][] own = Matrices.map(Matrices.at(products, set), row -> Vectors.at(row, set));
        double[] added = new double[set.length];
        Arrays.setAll(added, i -> caution * own[i][i] + TINY);
        double[] solved = new CholeskyFactor(own, added).solve(Vectors.filled(set.length, 1));
        double sum = Arrays.stream(solved).sum();
        double[] weights = new double[products.length];
        for (int i = 0; i < set.length; i++) {
            weights[set[i]] = solved[i] / sum;
        }
        return new CoverMixture(
                weights,
                Math.sqrt(Math.max(0, Vectors.dot(weights, Matrices.times(products, weights)))),
                Math.sqrt(1 / sum));
    }

    /** The covers that have weight. */
    int[] used() {
        return IntStream.range(0, weights.length)
                .filter(cover -> weights[cover] > 0)
                .toArray();
    }

    /** The error at each row of a mixture that was chosen without that row's group, so that the choice cannot bias it. */
    static double[] unseenMisses(double[][] misses, double[] costs, int[] groups) {
        int[] distinct = Arrays.stream(groups).distinct().sorted().toArray();
        int parts = Math.min(PARTS, distinct.length);
        int[] partOf = IntStream.range(0, groups.length)
                .map(row -> parts == 1 ? row % PARTS : Arrays.binarySearch(distinct, groups[row]) % parts)
                .toArray();
        double[] unseen = new double[groups.length];
        for (int part : Arrays.stream(partOf).distinct().toArray()) {
            int[] others = IntStream.range(0, groups.length)
                    .filter(row -> partOf[row] != part)
                    .toArray();
            CoverMixture mixture = best(Matrices.map(misses, each -> Vectors.at(each, others)), costs);
            double[] mixed = Matrices.combination(mixture.weights, misses);
            Arrays.setAll(unseen, row -> partOf[row] == part ? mixed[row] : unseen[row]);
        }
        return unseen;
    }
}
