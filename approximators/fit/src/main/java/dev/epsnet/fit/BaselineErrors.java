package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.ColumnStatistics;
import dev.epsnet.manifolds.cloud.SquaredDistances;
import dev.epsnet.manifolds.linalg.CholeskyFactor;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** The held-out errors of simple methods, which show whether the fit was worth making. Each gets its best setting. */
final class BaselineErrors {
    private static final int MAX_NEIGHBOURS = 32;

    /** The penalties of ridge regression, as fractions of the mean diagonal entry. */
    private static final double[] RIDGES = {1e-12, 1e-8, 1e-6, 1e-4, 1e-2, 1e-1, 1, 10};

    /** A method sees only as many rows as this many multiplications allow, but no fewer than the least. */
    private static final double MULTIPLICATIONS = 2e10;

    private static final int LEAST_ROWS = 1000;

    final double linear;
    final double neighbours;
    final double constant;

    BaselineErrors(List<ValidationFold> folds, ColumnScaling scaling, Workers workers) {
        // A fold's scaled rows are as large as the table, so only their squared errors are kept.
        List<double[][]> squares = workers.map(folds, fold -> {
            ValidationFold.FoldSample rows = scaled(fold, scaling);
            return Stream.of(new double[1][fold.held().size()], byRidge(rows), byNeighbours(rows, workers))
                    .map(settings -> Arrays.stream(settings)
                            .mapToDouble(guesses ->
                                    Vectors.squaredDistance(guesses, rows.held().values()))
                            .toArray())
                    .toArray(double[][]::new);
        });
        int held = folds.stream().mapToInt(fold -> fold.held().size()).sum();
        constant = leastError(squares, 0, held);
        linear = leastError(squares, 1, held);
        neighbours = leastError(squares, 2, held);
    }

    /** The error of a method's best setting, given the squared errors by fold, method and setting. */
    private static double leastError(List<double[][]> squares, int method, int rows) {
        double[] sums = squares.stream()
                .map(fold -> fold[method])
                .reduce(MathArrays::ebeAdd)
                .orElseThrow();
        return Math.sqrt(sums[OrderStatistics.least(sums)] / rows);
    }

    /** With its columns scaled, and both columns and values centred. */
    private static ValidationFold.FoldSample scaled(ValidationFold fold, ColumnScaling scaling) {
        double width = fold.held().points()[0].length;
        double perRow = width * Math.max(width, fold.held().size());
        LabelledRows sample = fold.training().sample((int) Math.max(LEAST_ROWS, MULTIPLICATIONS / perRow));
        ColumnStatistics columns = new ColumnStatistics(sample.points());
        double[] factors = (scaling == ColumnScaling.SHARED ? scaling : ColumnScaling.EACH).factors(sample, columns);
        double mean = Arrays.stream(sample.values()).average().orElseThrow();
        UnaryOperator<LabelledRows> scale = rows -> new LabelledRows(
                columns.centred(rows.points(), factors),
                Arrays.stream(rows.values()).map(value -> value - mean).toArray(),
                rows.groups());
        return new ValidationFold.FoldSample(scale.apply(sample), scale.apply(fold.held()));
    }

    /** A guess at each held-out row for each penalty, through the smaller of the two Gram matrices. */
    private static double[][] byRidge(ValidationFold.FoldSample fold) {
        LabelledRows rows = fold.training();
        boolean isWide = rows.points()[0].length > rows.size();
        double[][] gram = Matrices.gram(isWide ? Matrices.transposed(rows.points()) : rows.points());
        double diagonal = IntStream.range(0, gram.length)
                .mapToDouble(i -> gram[i][i])
                .average()
                .orElseThrow();
        double[] side = isWide ? rows.values() : Matrices.combination(rows.values(), rows.points());
        return Arrays.stream(RIDGES)
                .mapToObj(ridge -> new CholeskyFactor(gram, diagonal > 0 ? ridge * diagonal : 1).solve(side))
                .map(solved -> Matrices.times(
                        fold.held().points(), isWide ? Matrices.combination(solved, rows.points()) : solved))
                .toArray(double[][]::new);
    }

    /** For each number of neighbours, their mean, weighted by nearness. */
    private static double[][] byNeighbours(ValidationFold.FoldSample fold, Workers workers) {
        LabelledRows training = fold.training();
        double[][] points = fold.held().points();
        double[][] guesses = new double[MAX_NEIGHBOURS][points.length];
        new SquaredDistances(training.points()).from(points, workers, (point, distances) -> {
            int[] nearest = OrderStatistics.lowest(distances, MAX_NEIGHBOURS);
            double sum = 0;
            double total = 0;
            for (int count = 0; count < MAX_NEIGHBOURS; count++) {
                if (count < nearest.length) {
                    double weight =
                            1 / (1e-100 + MathArrays.distance(points[point], training.points()[nearest[count]]));
                    sum += weight * training.values()[nearest[count]];
                    total += weight;
                }
                guesses[count][point] = sum / total;
            }
        });
        return guesses;
    }
}
