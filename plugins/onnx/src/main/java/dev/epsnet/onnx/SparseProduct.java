package dev.epsnet.onnx;

import dev.epsnet.api.network.SparseAffine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A sparse layer in dense operators; ONNX Runtime would expand a sparse constant. Neurons that read the same sources
 * form a small dense block, and all blocks of one shape, whichever patches they belong to, are one batched product.
 */
final class SparseProduct {
    /** A block this large is worth nodes of its own. Smaller ones are padded, so that they have few shapes. */
    private static final int LARGE_BLOCK = 1024;

    private final OnnxGraph graph;
    private final SparseAffine layer;
    private final NeuronMatrix sources;
    private final int[] positions;
    private int placed;

    private SparseProduct(OnnxGraph graph, SparseAffine layer, NeuronMatrix sources) {
        this.graph = graph;
        this.layer = layer;
        this.sources = sources;
        this.positions = new int[layer.rows()];
    }

    static NeuronMatrix apply(OnnxGraph graph, SparseAffine layer, NeuronMatrix sources) {
        return new SparseProduct(graph, layer, sources).draw();
    }

    /** Neurons, and the sources that each of them reads, in the order of its entries. */
    private record DenseBlock(List<Integer> neurons, List<Integer> sources) {
        BlockShape shape() {
            int count = Math.max(1, sources.size());
            // Up to the next of 1, 2, 3, 4, 6, 8, 12 and so on.
            int step = Math.max(1, Integer.highestOneBit(count) / 2);
            boolean isLarge = (long) count * neurons.size() >= LARGE_BLOCK;
            return new BlockShape(neurons.size(), isLarge ? count : (count + step - 1) / step * step);
        }
    }

    private record BlockShape(int neurons, int sources) {}

    private NeuronMatrix draw() {
        List<String> products = new ArrayList<>();
        blocksByShape().forEach((shape, blocks) -> products.add(multiply(shape, blocks)));
        String sums = graph.concat(products);
        if (IntStream.range(0, layer.rows()).allMatch(neuron -> layer.bias(neuron) == 0)) {
            return new NeuronMatrix(sums, positions);
        }
        double[] biases = new double[layer.rows()];
        IntStream.range(0, layer.rows()).forEach(neuron -> biases[positions[neuron]] = layer.bias(neuron));
        return new NeuronMatrix(graph.rowwise("Add", sums, biases), positions);
    }

    private Map<BlockShape, List<DenseBlock>> blocksByShape() {
        Map<List<Integer>, List<Integer>> readers = new LinkedHashMap<>();
        for (int neuron = 0; neuron < layer.rows(); neuron++) {
            List<Integer> read = IntStream.range(layer.start(neuron), layer.end(neuron))
                    .mapToObj(layer::column)
                    .toList();
            readers.computeIfAbsent(read, key -> new ArrayList<>()).add(neuron);
        }
        return readers.entrySet().stream()
                .map(entry -> new DenseBlock(entry.getValue(), entry.getKey()))
                .collect(Collectors.groupingBy(DenseBlock::shape, LinkedHashMap::new, Collectors.toList()));
    }

    /** The blocks' sums, which take the next rows of the result. Padding reads row 0 with a weight of 0. */
    private String multiply(BlockShape shape, List<DenseBlock> blocks) {
        OnnxGraph.ConstantBuffer weights = graph.reals(blocks.size(), shape.neurons(), shape.sources());
        int[] read = new int[blocks.size() * shape.sources()];
        int row = 0;
        for (int index = 0; index < blocks.size(); index++) {
            DenseBlock block = blocks.get(index);
            for (int term = 0; term < block.sources().size(); term++) {
                read[index * shape.sources() + term] =
                        sources.positions()[block.sources().get(term)];
            }
            for (int neuron : block.neurons()) {
                for (int term = 0; term < block.sources().size(); term++) {
                    weights.set(row * shape.sources() + term, layer.weight(layer.start(neuron) + term));
                }
                positions[neuron] = placed + row++;
            }
        }
        placed += row;
        String gathered = graph.gather(sources.tensor(), read, blocks.size(), shape.sources());
        return graph.reshape(graph.node("MatMul", weights.name(), gathered), row, -1);
    }
}
