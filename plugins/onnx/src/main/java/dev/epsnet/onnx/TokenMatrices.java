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
record TokenMatrices(OnnxGraph graph, int tokens, NeuronMatrix first, Map<Integer, RowLocation> moved) {
    record RowLocation(String tensor, int position) {}

    TokenMatrices(OnnxGraph graph, int tokens, NeuronMatrix rows) {
        this(graph, tokens, rows, Map.of());
    }

    int width() {
        return first.positions().length;
    }

    /** The same values as that many tokens. */
    TokenMatrices split(int count) {
        if (count == tokens) {
            return this;
        }
        int rows = Math.multiplyExact(width(), tokens) / count;
        return new TokenMatrices(
                graph, count, NeuronMatrix.inOrder(graph.reshape(whole().ordered(graph), rows, -1), rows));
    }

    /** All rows in one matrix. */
    NeuronMatrix whole() {
        return select(IntStream.range(0, width()));
    }

    /** The map's results for each token. */
    NeuronMatrix map(SparseAffine map) {
        return SparseProduct.apply(
                graph, map, select(IntStream.range(0, map.start(map.rows())).map(map::column)));
    }

    /** The sequence with one row of the changes added to each of those rows, which are distinct. */
    TokenMatrices plus(List<Integer> written, NeuronMatrix changes) {
        String earlier = select(written.stream().mapToInt(Integer::intValue)).picked(graph, written);
        String sums = graph.node("Add", earlier, changes.ordered(graph));
        Map<Integer, RowLocation> later = new HashMap<>(moved);
        IntStream.range(0, written.size()).forEach(i -> later.put(written.get(i), new RowLocation(sums, i)));
        return new TokenMatrices(graph, tokens, first, later);
    }

    /** The same for single values, numbered as in a plain vector. One node then keeps the rows in their order. */
    TokenMatrices plusEntries(List<Integer> written, NeuronMatrix changes) {
        NeuronMatrix entries = split(1).whole();
        String sums = graph.node("Add", entries.picked(graph, written), changes.ordered(graph));
        long[] positions =
                written.stream().mapToLong(entry -> entries.positions()[entry]).toArray();
        return new TokenMatrices(graph, 1, entries.as(graph.scatter(entries.tensor(), positions, sums)));
    }

    /** One matrix that holds those rows. The positions of the others mean nothing. */
    private NeuronMatrix select(IntStream rows) {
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
        return new NeuronMatrix(graph.concat(parts), positions);
    }

    private RowLocation place(int row) {
        return moved.getOrDefault(row, new RowLocation(first.tensor(), first.positions()[row]));
    }
}
