package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One series in every patch of a family.
 *
 * @param terms ascending, from the constant
 * @param coefficients by term, and then by patch
 * @param sizes each term's largest coefficient
 */
record CoefficientTable(long[] terms, double[][] coefficients, double[] sizes, double tolerance) {
    /** Leaves out the smallest terms, for as long as no patch loses more than that part of the tolerance. */
    static CoefficientTable of(double forDropping, List<ChebyshevSeries> series, double tolerance) {
        SortedMap<Long, double[]> byTerm = new TreeMap<>(Map.of(0L, new double[series.size()]));
        for (int patch = 0; patch < series.size(); patch++) {
            for (int i = 0; i < series.get(patch).size(); i++) {
                byTerm.computeIfAbsent(series.get(patch).term(i), term -> new double[series.size()])[patch] =
                        series.get(patch).coefficient(i);
            }
        }
        CoefficientTable whole = of(byTerm, tolerance);
        double[] dropped = new double[series.size()];
        for (int index : IntStream.range(1, whole.terms.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> whole.sizes[i]))
                .toList()) {
            Arrays.setAll(dropped, patch -> dropped[patch] + Math.abs(whole.coefficients[index][patch]));
            if (largest(dropped) > forDropping * tolerance) {
                break;
            }
            byTerm.remove(whole.terms[index]);
        }
        return of(byTerm, tolerance);
    }

    private static CoefficientTable of(SortedMap<Long, double[]> byTerm, double tolerance) {
        return new CoefficientTable(
                byTerm.keySet().stream().mapToLong(Long::longValue).toArray(),
                byTerm.values().toArray(double[][]::new),
                byTerm.values().stream().mapToDouble(CoefficientTable::largest).toArray(),
                tolerance);
    }

    private static double largest(double[] values) {
        return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }

    /** The term's coefficient in each patch. */
    double[] of(long term) {
        return coefficients[Arrays.binarySearch(terms, term)];
    }

    /** The sum of the terms' sizes, each times a weight. */
    double weighted(LongToDoubleFunction weights) {
        double sum = 0;
        for (int i = 0; i < terms.length; i++) {
            sum += weights.applyAsDouble(terms[i]) * sizes[i];
        }
        return sum;
    }

    /** The most that some terms add up to in one patch. */
    double largestSum(List<Long> some) {
        double[] sums = new double[coefficients[0].length];
        some.stream().map(this::of).forEach(each -> Arrays.setAll(sums, patch -> sums[patch] + Math.abs(each[patch])));
        return largest(sums);
    }
}
