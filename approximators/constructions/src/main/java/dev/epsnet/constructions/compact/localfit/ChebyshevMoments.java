package dev.epsnet.constructions.compact.localfit;

import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.hipparchus.util.MathArrays;

/**
 * Means over a grid's points of products of two terms. Such a product is itself a mean of terms, so sums over the points
 * are needed only for single ones, and each is made once. It is for one thread.
 */
final class ChebyshevMoments {
    /** Sums are made this many degrees ahead along the first axis, where they share most of their work. */
    private static final int AHEAD = 4;

    private final ChebyshevTable grid;
    private final double[] weights;

    /** For each term that is constant along the first axis, the means of its multiples by degree along that axis. */
    private final Map<Long, double[]> means = new HashMap<>();

    ChebyshevMoments(ChebyshevTable grid) {
        this.grid = grid;
        this.weights = grid.values(ChebyshevSeries.of(0, 1.0 / grid.size()));
    }

    double ofProduct(long first, long second) {
        return ofProduct(first, second, grid.dimension() - 1, 0);
    }

    private double ofProduct(long first, long second, int axis, long done) {
        int a = PackedDegrees.along(first, axis);
        int b = PackedDegrees.along(second, axis);
        if (axis == 0) {
            double[] byDegree = means(done, a + b);
            return (byDegree[a + b] + byDegree[Math.abs(a - b)]) / 2;
        }
        double ofSum = ofProduct(first, second, axis - 1, done + PackedDegrees.of(axis, a + b));
        return a == 0 || b == 0
                ? ofSum
                : (ofSum + ofProduct(first, second, axis - 1, done + PackedDegrees.of(axis, Math.abs(a - b)))) / 2;
    }

    private double[] means(long rest, int degree) {
        double[] known = means.getOrDefault(rest, new double[0]);
        if (known.length <= degree) {
            long[] terms = LongStream.rangeClosed(rest + known.length, rest + degree + AHEAD)
                    .toArray();
            known = MathArrays.concatenate(known, grid.moments(terms, weights));
            means.put(rest, known);
        }
        return known;
    }
}
