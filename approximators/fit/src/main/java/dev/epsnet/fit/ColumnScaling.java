package dev.epsnet.fit;

import dev.epsnet.manifolds.cloud.ColumnStatistics;
import dev.epsnet.manifolds.linalg.Matrices;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** A way to weigh the input columns against each other, before anything else is known. */
enum ColumnScaling {
    /** Each by its own deviation, which suits columns in different units. */
    EACH,
    /** All alike, which suits pixels. */
    SHARED,
    /** Each by how much it explains of the target alone, which saves the few that matter among many that do not. */
    RELEVANCE;

    private static final double SIMILAR_DEVIATIONS = 2;
    private static final int FEW_COLUMNS = 16;
    private static final int BINS = 6;

    /** A column that explains nothing alone keeps this fraction of the best one's variance, for it may matter together with others. */
    private static final double LEAST_RELEVANCE = 1e-3;

    /** Those that may give different results on the points. */
    static List<ColumnScaling> worthTrying(double[][] points) {
        double disparity = new ColumnStatistics(points).disparity();
        return Arrays.stream(values())
                .filter(scaling -> switch (scaling) {
                    case EACH -> true;
                    case SHARED -> disparity > SIMILAR_DEVIATIONS;
                    case RELEVANCE -> points[0].length > FEW_COLUMNS;
                })
                .toList();
    }

    /** The factor on each column. */
    double[] factors(LabelledRows rows, ColumnStatistics columns) {
        double[] each = columns.standardising();
        return switch (this) {
            case EACH -> each;
            case SHARED -> Arrays.stream(each).map(Math::signum).toArray();
            case RELEVANCE -> MathArrays.ebeMultiply(each, relevance(rows, columns));
        };
    }

    private static double[] relevance(LabelledRows rows, ColumnStatistics columns) {
        double[] explained = Arrays.stream(Matrices.transposed(columns.centred(rows.points(), columns.standardising())))
                .mapToDouble(column -> explained(column, rows.values()))
                .toArray();
        double most = Arrays.stream(explained).max().orElseThrow();
        return Arrays.stream(explained)
                .map(part -> most > 0 ? Math.sqrt(part / most + LEAST_RELEVANCE) : 1)
                .toArray();
    }

    /** The sum of squares between bins of a standardised column, less twice what chance would give. */
    private static double explained(double[] column, double[] values) {
        double[] sums = new double[BINS];
        int[] counts = new int[BINS];
        double mean = Arrays.stream(values).average().orElseThrow();
        double squares = 0;
        for (int row = 0; row < column.length; row++) {
            int bin = (int) Math.max(0, Math.min(BINS - 1, BINS / 2.0 + 1.5 * column[row]));
            sums[bin] += values[row] - mean;
            counts[bin]++;
            squares += (values[row] - mean) * (values[row] - mean);
        }
        double between = IntStream.range(0, BINS)
                .mapToDouble(bin -> sums[bin] * sums[bin] / Math.max(1, counts[bin]))
                .sum();
        return Math.max(0, between - 2 * (BINS - 1) * squares / column.length);
    }
}
