package dev.epsnet.onnx;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A layer's values as a matrix with a row for each neuron and a column for each point, so that picking neurons copies
 * whole rows.
 *
 * @param positions the row of each neuron, since a layer leaves them in whatever order is cheapest to compute
 */
record NeuronMatrix(String tensor, int[] positions) {
    static NeuronMatrix inOrder(String tensor, int neurons) {
        return new NeuronMatrix(tensor, IntStream.range(0, neurons).toArray());
    }

    /** Another matrix, in the same order. */
    NeuronMatrix as(String other) {
        return new NeuronMatrix(other, positions);
    }

    /** A matrix of those neurons, in that order. */
    String picked(OnnxGraph graph, List<Integer> neurons) {
        return graph.gather(
                tensor, neurons.stream().mapToInt(neuron -> positions[neuron]).toArray(), neurons.size());
    }

    /** The matrix with its rows in the neurons' order. */
    String ordered(OnnxGraph graph) {
        return IntStream.range(0, positions.length).allMatch(neuron -> positions[neuron] == neuron)
                ? tensor
                : graph.gather(tensor, positions, positions.length);
    }
}
