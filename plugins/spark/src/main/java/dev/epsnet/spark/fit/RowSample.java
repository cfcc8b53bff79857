package dev.epsnet.spark.fit;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.epsnet.fit.ChartNeighbourhood;
import dev.epsnet.fit.LabelledRows;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Some rows, each with the random key by which it is sampled. On their way to a chart, they have heights in it too. */
final class RowSample implements Serializable {
    private static final long serialVersionUID = 1;

    // The rows are held in parts, since Kryo cannot copy a record.
    private final double[][] points;
    private final double[] values;
    private final int[] groups;
    private final double[][] slopes;

    private final long[] keys;
    private final double[] heights;

    RowSample(LabelledRows rows, long[] keys) {
        this(rows, keys, new double[0]);
    }

    private RowSample(LabelledRows rows, long[] keys, double[] heights) {
        this.points = rows.points();
        this.values = rows.values();
        this.groups = rows.groups();
        this.slopes = rows.slopes();
        this.keys = keys;
        this.heights = heights;
    }

    /** Up to that many rows, those with the lowest keys and in their order, so it is no matter how they were lotted. */
    static RowSample lowest(List<RowSample> samples, int most) {
        RowSample all = new RowSample(
                LabelledRows.joined(samples.stream().map(RowSample::rows).toList()),
                Longs.concat(samples.stream().map(sample -> sample.keys).toArray(long[][]::new)),
                Doubles.concat(samples.stream().map(sample -> sample.heights).toArray(double[][]::new)));
        return all.at(IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingLong(row -> all.keys[row]))
                .limit(most)
                .mapToInt(Integer::intValue)
                .toArray());
    }

    LabelledRows rows() {
        return new LabelledRows(points, values, groups, slopes);
    }

    int size() {
        return keys.length;
    }

    RowSample at(int[] places) {
        return new RowSample(
                rows().at(places),
                Arrays.stream(places).mapToLong(place -> keys[place]).toArray(),
                heights.length == 0
                        ? heights
                        : Arrays.stream(places)
                                .mapToDouble(place -> heights[place])
                                .toArray());
    }

    /** The rows whose keys are at most the limit. */
    RowSample upTo(long limit) {
        return at(IntStream.range(0, size()).filter(row -> keys[row] <= limit).toArray());
    }

    /** With each row changed in its place. */
    RowSample map(UnaryOperator<LabelledRows> change) {
        return new RowSample(change.apply(rows()), keys, heights);
    }

    RowSample withHeights(double[] inChart) {
        return new RowSample(rows(), keys, inChart);
    }

    ChartNeighbourhood neighbourhood() {
        return new ChartNeighbourhood(rows(), heights);
    }
}
