package dev.epsnet.onnx;

import dev.epsnet.api.network.SparseAffine;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Makes sparse maps out of others. */
final class SparseMaps {
    private SparseMaps() {}

    /** Those rows of the map. */
    static SparseAffine rows(SparseAffine map, List<Integer> kept) {
        SparseAffine.Builder builder = new SparseAffine.Builder();
        kept.forEach(row -> copy(map, row, IntUnaryOperator.identity(), builder));
        return builder.build();
    }

    /** The rows of each item's map in turn, with its columns renumbered. */
    static <T> SparseAffine stacked(
            List<T> items, Function<T, SparseAffine> maps, Function<T, IntUnaryOperator> columns) {
        SparseAffine.Builder builder = new SparseAffine.Builder();
        for (T item : items) {
            SparseAffine map = maps.apply(item);
            IntStream.range(0, map.rows()).forEach(row -> copy(map, row, columns.apply(item), builder));
        }
        return builder.build();
    }

    /** A row for each group, which adds up its members. */
    static SparseAffine sums(Collection<List<Integer>> groups) {
        SparseAffine.Builder builder = new SparseAffine.Builder();
        for (List<Integer> group : groups) {
            group.forEach(member -> builder.add(member, 1));
            builder.endRow(0);
        }
        return builder.build();
    }

    private static void copy(SparseAffine map, int row, IntUnaryOperator columns, SparseAffine.Builder builder) {
        for (int entry = map.start(row); entry < map.end(row); entry++) {
            builder.add(columns.applyAsInt(map.column(entry)), map.weight(entry));
        }
        builder.endRow(map.bias(row));
    }
}
