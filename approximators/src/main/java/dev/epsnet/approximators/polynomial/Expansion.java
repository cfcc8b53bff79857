package dev.epsnet.approximators.polynomial;

import dev.epsnet.approximators.series.Degrees;
import dev.epsnet.approximators.series.Grid;
import dev.epsnet.approximators.series.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A series rewritten to need few multiplications: plain terms, plus products of a series in one variable and an
 * expansion in later ones.
 */
record Expansion(Series plain, List<Product> products) {
    /** How terms in several variables are multiplied out. */
    enum Form {
        /** Variable by variable, until each plain term is in one alone. */
        NESTED(1),

        /** The same, with a single square for each product of two series in one variable each. */
        SINGLE_SQUARES(2),

        /** The first variable alone is separated. Terms in the others stay plain, and all products share them. */
        SHARED_TERMS(3),

        /** The same, with a product for each degree of the first variable. A sparse series then stays sparse. */
        BY_DEGREE(3);

        private final int leastVariables;

        Form(int leastVariables) {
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
    record Product(Series left, Expansion right, boolean asSquare) {}

    /** Expands the series, leaving out whatever is smaller than the threshold. */
    static Expansion of(Series series, double threshold, Form form) {
        int separated = form == Form.SHARED_TERMS || form == Form.BY_DEGREE ? 1 : Degrees.MAX_AXES - 1;
        Series.Sum plain = new Series.Sum()
                .add(1, series.filter((term, size) -> !Degrees.isMixed(term) || Degrees.firstAxis(term) >= separated));
        List<Product> products = new ArrayList<>();
        for (int axis = 0; axis < separated; axis++) {
            int first = axis;
            Series mixed =
                    series.filter((term, coefficient) -> Degrees.isMixed(term) && Degrees.firstAxis(term) == first);
            List<Elimination.Factors> separation = form == Form.BY_DEGREE
                    ? Elimination.byDegree(mixed.above(threshold), axis)
                    : Elimination.of(mixed, axis, threshold);
            for (Elimination.Factors factors : separation) {
                double balance =
                        Math.sqrt(factors.right().norm() / factors.left().norm());
                Series left = factors.left().times(balance);
                Series right = factors.right().times(1 / balance);
                boolean asSquare = form == Form.SINGLE_SQUARES && isInOneVariable(right);
                if (asSquare) {
                    plain.add(-0.5, left.times(left)).add(-0.5, right.times(right));
                }
                products.add(new Product(left, of(right, threshold / balance / 2, form), asSquare));
            }
        }
        return new Expansion(
                plain.toSeries().filter((term, coefficient) -> term == 0 || Math.abs(coefficient) >= threshold),
                products);
    }

    private static boolean isInOneVariable(Series series) {
        return IntStream.range(0, Degrees.MAX_AXES)
                        .filter(axis -> series.degree(axis) > 0)
                        .count()
                == 1;
    }

    double[] values(Grid grid) {
        double[] sum = grid.values(plain);
        for (Product product : products) {
            double[] left = grid.values(product.left());
            double[] right = product.right().values(grid);
            for (int i = 0; i < sum.length; i++) {
                sum[i] += product.asSquare() ? (left[i] + right[i]) * (left[i] + right[i]) / 2 : left[i] * right[i];
            }
        }
        return sum;
    }

    /** Every series in it. */
    Stream<Series> series() {
        return Stream.concat(
                Stream.of(plain),
                products.stream()
                        .flatMap(product -> Stream.concat(
                                Stream.of(product.left()), product.right().series())));
    }
}
