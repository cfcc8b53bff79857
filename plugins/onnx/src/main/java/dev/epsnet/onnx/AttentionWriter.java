package dev.epsnet.onnx;

import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.SparseAffine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An attention layer. Heads whose tokens each attend to one known source are all computed together, pair by pair, as
 * the literal network has it. Any other head scores all pairs.
 */
final class AttentionWriter {
    /** Added to the score of a pair that the mask forbids. */
    private static final double FORBIDDEN = Double.NEGATIVE_INFINITY;

    private final OnnxGraph graph;
    private final Attention layer;
    private final TokenMatrices before;

    private AttentionWriter(OnnxGraph graph, Attention layer, TokenMatrices before) {
        this.graph = graph;
        this.layer = layer;
        this.before = before;
    }

    static TokenMatrices apply(OnnxGraph graph, Attention layer, TokenMatrices tokens) {
        return new AttentionWriter(graph, layer, tokens).draw();
    }

    /** Amounts to add to distinct rows. */
    private record RowIncrements(List<Integer> written, NeuronMatrix amounts) {}

    private enum AttentionSpan {
        OWN_TOKEN,
        ALL_PAIRS,
        ONE_PAIR
    }

    /** The axes of a matrix of a map's results. */
    private enum MatrixAxes {
        ROWS_BY_TOKENS,
        TOKENS_BY_ROWS
    }

    private TokenMatrices draw() {
        Map<AttentionSpan, List<Attention.Head>> heads = layer.heads().stream()
                .filter(head ->
                        head.link().stream().allMatch(link -> layer.mask().allows(link.token(), link.source())))
                .collect(Collectors.groupingBy(reach()));
        TokenMatrices after = before;
        if (heads.containsKey(AttentionSpan.OWN_TOKEN)) {
            Function<Attention.Head, IntUnaryOperator> same = head -> IntUnaryOperator.identity();
            RowIncrements changes = pairwise(heads.get(AttentionSpan.OWN_TOKEN), before, same, same);
            after = after.plus(changes.written(), changes.amounts());
        }
        for (Attention.Head head : heads.getOrDefault(AttentionSpan.ALL_PAIRS, List.of())) {
            RowIncrements changes = summed(head.written(), allPairs(head));
            after = after.plus(changes.written(), changes.amounts());
        }
        if (heads.containsKey(AttentionSpan.ONE_PAIR)) {
            RowIncrements changes = pairwise(
                    heads.get(AttentionSpan.ONE_PAIR),
                    before.split(1),
                    head -> entryOf(head.link().orElseThrow().token()),
                    head -> entryOf(head.link().orElseThrow().source()));
            after = after.plusEntries(changes.written(), changes.amounts());
        }
        return after;
    }

    private Function<Attention.Head, AttentionSpan> reach() {
        List<Integer> groups = layer.mask().tokenGroups();
        boolean isDiagonal =
                groups.equals(layer.mask().sourceGroups()) && Set.copyOf(groups).size() == layer.tokens();
        if (layer.weighting() != Attention.Weighting.RELU || layer.memory().isPresent()) {
            return head -> AttentionSpan.ALL_PAIRS;
        }
        return head -> head.link().isPresent()
                ? AttentionSpan.ONE_PAIR
                : isDiagonal ? AttentionSpan.OWN_TOKEN : AttentionSpan.ALL_PAIRS;
    }

    /** From a row of that token to its number in a plain vector. */
    private IntUnaryOperator entryOf(int token) {
        return row -> row * layer.tokens() + token;
    }

    /** The functions say where, among the rows given, a head finds those of its token and those of its source. */
    private RowIncrements pairwise(
            List<Attention.Head> heads,
            TokenMatrices rows,
            Function<Attention.Head, IntUnaryOperator> ofToken,
            Function<Attention.Head, IntUnaryOperator> ofSource) {
        List<List<Integer>> termsOfHead = new ArrayList<>();
        List<Integer> headOfValue = new ArrayList<>();
        List<Integer> written = new ArrayList<>();
        int terms = 0;
        for (Attention.Head head : heads) {
            headOfValue.addAll(Collections.nCopies(head.value().rows(), termsOfHead.size()));
            termsOfHead.add(
                    IntStream.range(terms, terms + head.query().rows()).boxed().toList());
            terms += head.query().rows();
            head.written().forEach(row -> written.add(ofToken.apply(head).applyAsInt(row)));
        }
        NeuronMatrix queries = rows.map(SparseMaps.stacked(heads, Attention.Head::query, ofToken));
        NeuronMatrix keys = rows.map(SparseMaps.stacked(heads, Attention.Head::key, ofSource));
        NeuronMatrix values = rows.map(SparseMaps.stacked(heads, Attention.Head::value, ofSource));
        NeuronMatrix products =
                NeuronMatrix.inOrder(graph.node("Mul", queries.ordered(graph), keys.ordered(graph)), terms);
        NeuronMatrix scores = SparseProduct.apply(graph, SparseMaps.sums(termsOfHead), products);
        String weights = scores.as(graph.node("Relu", scores.tensor())).picked(graph, headOfValue);
        return summed(written, graph.node("Mul", weights, values.ordered(graph)));
    }

    /** The head's results, a row for each of its value's. Not by Einsum, which crashes ONNX Runtime on no points. */
    private String allPairs(Attention.Head head) {
        String scores = graph.node(
                "MatMul",
                ofTokens(head.query(), MatrixAxes.TOKENS_BY_ROWS),
                ofSources(head.key(), MatrixAxes.ROWS_BY_TOKENS));
        String masked = layer.mask().equals(Attention.Mask.NONE) ? scores : graph.node("Add", scores, mask());
        String weights = graph.node(layer.weighting() == Attention.Weighting.RELU ? "Relu" : "Softmax", masked);
        String results = graph.node("MatMul", weights, ofSources(head.value(), MatrixAxes.TOKENS_BY_ROWS));
        return graph.reshape(graph.transpose(results, 3, 2, 1, 0), head.value().rows(), -1);
    }

    /**
     * A matrix of the map's results for each point. The Reshape that adds an axis keeps the Transpose from the MatMul
     * that follows, with which ONNX Runtime would fuse it into a node that lacks float64.
     */
    private String ofTokens(SparseAffine map, MatrixAxes layout) {
        String results = graph.reshape(before.map(map).ordered(graph), map.rows(), layer.tokens(), -1);
        return layout == MatrixAxes.ROWS_BY_TOKENS
                ? graph.reshape(graph.transpose(results, 2, 0, 1), -1, 1, map.rows(), layer.tokens())
                : graph.reshape(graph.transpose(results, 2, 1, 0), -1, 1, layer.tokens(), map.rows());
    }

    /** For a memory, the map's results are one constant matrix. */
    private String ofSources(SparseAffine map, MatrixAxes layout) {
        if (layer.memory().isEmpty()) {
            return ofTokens(map, layout);
        }
        int count = sourceCount();
        double[] memory = layer.memory().get().values();
        boolean isByRow = layout == MatrixAxes.ROWS_BY_TOKENS;
        OnnxGraph.ConstantBuffer results = isByRow ? graph.reals(map.rows(), count) : graph.reals(count, map.rows());
        for (int row = 0; row < map.rows(); row++) {
            for (int source = 0; source < count; source++) {
                double sum = 0;
                for (int entry = map.start(row); entry < map.end(row); entry++) {
                    sum += map.weight(entry) * memory[map.column(entry) * count + source];
                }
                results.set(isByRow ? row * count + source : source * map.rows() + row, sum + map.bias(row));
            }
        }
        return results.name();
    }

    private String mask() {
        int count = sourceCount();
        OnnxGraph.ConstantBuffer mask = graph.reals(layer.tokens(), count);
        for (int token = 0; token < layer.tokens(); token++) {
            for (int source = 0; source < count; source++) {
                mask.set(token * count + source, layer.mask().allows(token, source) ? 0 : FORBIDDEN);
            }
        }
        return mask.name();
    }

    private int sourceCount() {
        return layer.memory().map(Attention.Memory::tokens).orElse(layer.tokens());
    }

    /** Adds up the amounts that go to one row. */
    private RowIncrements summed(List<Integer> written, String amounts) {
        Map<Integer, List<Integer>> byRow = IntStream.range(0, written.size())
                .boxed()
                .collect(Collectors.groupingBy(written::get, LinkedHashMap::new, Collectors.toList()));
        NeuronMatrix each = NeuronMatrix.inOrder(amounts, written.size());
        return new RowIncrements(
                List.copyOf(byRow.keySet()),
                byRow.size() == written.size()
                        ? each
                        : SparseProduct.apply(graph, SparseMaps.sums(byRow.values()), each));
    }
}
