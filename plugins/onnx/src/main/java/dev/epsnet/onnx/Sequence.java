package dev.epsnet.onnx;

import dev.epsnet.api.network.SparseAffine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The rows of some tokens, as matrices with a column for each token and point, the points running fastest. A plain
 * vector is one token. A row that a layer changes moves to a new matrix, so no layer copies the rows that it leaves alone.
 *
 * @param moved where each row is that is no longer in {@code first}
 */
record Sequence(OnnxGraph graph, int tokens, Rows first, Map<Integer, Place> moved) {
    record Place(String tensor, int position) {}

    Sequence(OnnxGraph graph, int tokens, Rows rows) {
        this(graph, tokens, rows, Map.of());
    }

    int width() {
        return first.positions().length;
    }

    /** The same values as that many tokens. */
    Sequence split(int count) {
        if (count == tokens) {
            return this;
        }
        int rows = Math.multiplyExact(width(), tokens) / count;
        return new Sequence(graph, count, Rows.inOrder(graph.reshape(whole().ordered(graph), rows, -1), rows));
    }

    /** All rows in one matrix. */
    Rows whole() {
        return select(IntStream.range(0, width()));
    }

    /** The map's results for each token. */
    Rows map(SparseAffine map) {
        return SparseProduct.apply(
                graph, map, select(IntStream.range(0, map.start(map.rows())).map(map::column)));
    }

    /** The sequence with one row of the changes added to each of those rows, which are distinct. */
    Sequence plus(List<Integer> written, Rows changes) {
        String earlier = select(written.stream().mapToInt(Integer::intValue)).picked(graph, written);
        String sums = graph.node("Add", earlier, changes.ordered(graph));
        Map<Integer, Place> later = new HashMap<>(moved);
        IntStream.range(0, written.size()).forEach(i -> later.put(written.get(i), new Place(sums, i)));
        return new Sequence(graph, tokens, first, later);
    }

    /** The same for single values, numbered as in a plain vector. One node then keeps the rows in their order. */
    Sequence plusEntries(List<Integer> written, Rows changes) {
        Rows entries = split(1).whole();
        String sums = graph.node("Add", entries.picked(graph, written), changes.ordered(graph));
        long[] positions =
                written.stream().mapToLong(entry -> entries.positions()[entry]).toArray();
        return new Sequence(graph, 1, entries.as(graph.scatter(entries.tensor(), positions, sums)));
    }

    /** One matrix that holds those rows. The positions of the others mean nothing. */
    private Rows select(IntStream rows) {
        if (moved.isEmpty()) {
            return first;
        }
        Map<String, List<Integer>> byTensor = rows.distinct()
                .boxed()
                .collect(Collectors.groupingBy(row -> place(row).tensor(), LinkedHashMap::new, Collectors.toList()));
        if (byTensor.isEmpty()) {
            return first;
        }
        int[] positions = new int[width()];
        List<String> parts = new ArrayList<>();
        int placed = 0;
        for (Map.Entry<String, List<Integer>> part : byTensor.entrySet()) {
            int[] picked = part.getValue().stream()
                    .mapToInt(row -> place(row).position())
                    .toArray();
            parts.add(graph.gather(part.getKey(), picked, picked.length));
            for (int row : part.getValue()) {
                positions[row] = placed++;
            }
        }
        return new Rows(graph.concat(parts), positions);
    }

    private Place place(int row) {
        return moved.getOrDefault(row, new Place(first.tensor(), first.positions()[row]));
    }
}
