package dev.epsnet.spark.fit;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.epsnet.approximators.fit.Neighbourhood;
import dev.epsnet.approximators.fit.Rows;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Some rows, each with the random key by which it is sampled. On their way to a chart, they have heights in it too. */
final class Lot implements Serializable {
    private static final long serialVersionUID = 1;

    final Rows rows;
    private final long[] keys;
    private final double[] heights;

    Lot(Rows rows, long[] keys) {
        this(rows, keys, new double[0]);
    }

    private Lot(Rows rows, long[] keys, double[] heights) {
        this.rows = rows;
        this.keys = keys;
        this.heights = heights;
    }

    /** Up to that many rows, those with the lowest keys and in their order, so it is no matter how they were lotted. */
    static Lot lowest(List<Lot> lots, int most) {
        Lot all = new Lot(
                Rows.joined(lots.stream().map(lot -> lot.rows).toList()),
                Longs.concat(lots.stream().map(lot -> lot.keys).toArray(long[][]::new)),
                Doubles.concat(lots.stream().map(lot -> lot.heights).toArray(double[][]::new)));
        return all.at(IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingLong(row -> all.keys[row]))
                .limit(most)
                .mapToInt(Integer::intValue)
                .toArray());
    }

    int size() {
        return keys.length;
    }

    Lot at(int[] places) {
        return new Lot(
                rows.at(places),
                Arrays.stream(places).mapToLong(place -> keys[place]).toArray(),
                heights.length == 0
                        ? heights
                        : Arrays.stream(places)
                                .mapToDouble(place -> heights[place])
                                .toArray());
    }

    /** The rows whose keys are at most the limit. */
    Lot upTo(long limit) {
        return at(IntStream.range(0, size()).filter(row -> keys[row] <= limit).toArray());
    }

    /** With each row changed in its place. */
    Lot map(UnaryOperator<Rows> change) {
        return new Lot(change.apply(rows), keys, heights);
    }

    Lot withHeights(double[] inChart) {
        return new Lot(rows, keys, inChart);
    }

    Neighbourhood neighbourhood() {
        return new Neighbourhood(rows, heights);
    }
}
