package dev.epsnet.constructions.compact.synthesis;

import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import dev.epsnet.proof.chebyshev.ChebyshevTable;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A series rewritten to need few multiplications: plain terms, plus products of a series in one variable and an
 * expansion in later ones.
 */
record FactoredSeries(ChebyshevSeries plain, List<FactorPair> products) {
    /** How terms in several variables are multiplied out. */
    enum FactoringScheme {
        /** Variable by variable, until each plain term is in one alone. */
        NESTED(1),

        /** The same, with a single square for each product of two series in one variable each. */
        SINGLE_SQUARES(2),

        /** The first variable alone is separated. Terms in the others stay plain, and all products share them. */
        SHARED_TERMS(3),

        /** The same, with a product for each degree of the first variable. A sparse series then stays sparse. */
        BY_DEGREE(3);

        private final int leastVariables;

        FactoringScheme(int leastVariables) {
            this.leastVariables = leastVariables;
        }

        /** Whether it can differ from the forms before it, for a series in that many variables. */
        boolean suits(int variables) {
            return variables >= leastVariables;
        }
    }

    /**
     * Two factors of about equal size.
     *
     * @param asSquare if so it stands for {@code (left + right)² / 2}, which costs one square and not two; the plain
     *     terms beside it then take the factors' own squares out again
     */
    record FactorPair(ChebyshevSeries left, FactoredSeries right, boolean asSquare) {}

    /** Expands the series, leaving out whatever is smaller than the threshold. */
    static FactoredSeries of(ChebyshevSeries series, double threshold, FactoringScheme scheme) {
        int separated = scheme == FactoringScheme.SHARED_TERMS || scheme == FactoringScheme.BY_DEGREE
                ? 1
                : PackedDegrees.MAX_AXES - 1;
        ChebyshevSeries.SeriesSum plain = new ChebyshevSeries.SeriesSum()
                .add(
                        1,
                        series.filter((term, size) ->
                                !PackedDegrees.isMixed(term) || PackedDegrees.firstAxis(term) >= separated));
        List<FactorPair> products = new ArrayList<>();
        for (int axis = 0; axis < separated; axis++) {
            int first = axis;
            ChebyshevSeries mixed = series.filter(
                    (term, coefficient) -> PackedDegrees.isMixed(term) && PackedDegrees.firstAxis(term) == first);
            List<VariableElimination.SeparatedFactors> separation = scheme == FactoringScheme.BY_DEGREE
                    ? VariableElimination.byDegree(mixed.above(threshold), axis)
                    : VariableElimination.of(mixed, axis, threshold);
            for (VariableElimination.SeparatedFactors factors : separation) {
                double balance =
                        Math.sqrt(factors.right().norm() / factors.left().norm());
                ChebyshevSeries left = factors.left().times(balance);
                ChebyshevSeries right = factors.right().times(1 / balance);
                boolean asSquare = scheme == FactoringScheme.SINGLE_SQUARES && isInOneVariable(right);
                if (asSquare) {
                    plain.add(-0.5, left.times(left)).add(-0.5, right.times(right));
                }
                products.add(new FactorPair(left, of(right, threshold / balance / 2, scheme), asSquare));
            }
        }
        return new FactoredSeries(
                plain.toSeries().filter((term, coefficient) -> term == 0 || Math.abs(coefficient) >= threshold),
                products);
    }

    private static boolean isInOneVariable(ChebyshevSeries series) {
        return IntStream.range(0, PackedDegrees.MAX_AXES)
                        .filter(axis -> series.degree(axis) > 0)
                        .count()
                == 1;
    }

    double[] values(ChebyshevTable grid) {
        double[] sum = grid.values(plain);
        for (FactorPair product : products) {
            double[] left = grid.values(product.left());
            double[] right = product.right().values(grid);
            for (int i = 0; i < sum.length; i++) {
                sum[i] += product.asSquare() ? (left[i] + right[i]) * (left[i] + right[i]) / 2 : left[i] * right[i];
            }
        }
        return sum;
    }

    /** Every series in it. */
    Stream<ChebyshevSeries> series() {
        return Stream.concat(
                Stream.of(plain),
                products.stream()
                        .flatMap(product -> Stream.concat(
                                Stream.of(product.left()), product.right().series())));
    }
}
