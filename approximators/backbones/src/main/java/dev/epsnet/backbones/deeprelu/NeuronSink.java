package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Receives the neurons of a network. One walk serves to count them and to make them, so the two cannot disagree. */
interface NeuronSink {
    /** Adds a weight to the layer's unfinished neuron. */
    void addWeight(int layer, int source, double weight);

    /** Finishes the neuron, and returns its position in the layer. */
    int endNeuron(int layer, double bias);

    /** Adds a nested stack of layers from that layer on, and returns where its results are in its last layer. */
    default List<LayerTap> nest(LayerStack stack, int layer, List<LayerTap> ports) {
        return stack.emit(this, layer, ports);
    }

    /** Adds a neuron whose weights differ from patch to patch. By default each of them, and the bias, is 1. */
    default LayerTap varying(
            int layer, VaryingAffine.RectifiedHalf neuron, List<LayerTap> sources, Rectifier rectifier) {
        WeightRow row = new WeightRow(1);
        sources.forEach(source -> row.add(source, 1));
        return row.emit(this, layer, 0, rectifier);
    }

    /** Notes an interval that holds the sum of a neuron that is emitted already. */
    default void bound(int layer, int position, Interval sum) {}

    /** Keeps the size alone. */
    final class CountingSink implements NeuronSink {
        private long weights;
        private long neurons;
        private double largest;

        @Override
        public void addWeight(int layer, int source, double weight) {
            weights += weight == 0 ? 0 : 1;
            largest = Math.max(largest, Math.abs(weight));
        }

        @Override
        public int endNeuron(int layer, double bias) {
            addWeight(layer, 0, bias);
            neurons++;
            return 0;
        }

        @Override
        public List<LayerTap> nest(LayerStack stack, int layer, List<LayerTap> ports) {
            add(stack.size());
            return LayerTap.numbered(stack.results().size());
        }

        void add(NetworkSize size) {
            add(size, 1);
        }

        void add(NetworkSize size, long copies) {
            weights += copies * size.weights();
            neurons += copies * size.neurons();
            largest = Math.max(largest, size.largestWeight());
        }

        NetworkSize size(int depth) {
            return new NetworkSize(weights, neurons, depth, largest);
        }
    }

    /** Keeps the weights. */
    final class WeightSink implements NeuronSink {
        private final List<SparseAffine.Builder> layers;

        WeightSink(int depth) {
            layers = Stream.generate(SparseAffine.Builder::new).limit(depth).toList();
        }

        @Override
        public void addWeight(int layer, int source, double weight) {
            layers.get(layer).add(source, weight);
        }

        @Override
        public int endNeuron(int layer, double bias) {
            return layers.get(layer).endRow(bias);
        }

        Network network(int inputs, Activation activation) {
            List<Layer> all = new ArrayList<>();
            for (SparseAffine.Builder layer : layers) {
                if (!all.isEmpty()) {
                    all.add(new Layer.Activate(activation));
                }
                all.add(layer.build());
            }
            return new Network(inputs, all);
        }
    }
}
