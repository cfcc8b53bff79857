package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.SparseAffine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Receives the neurons of a network. One walk serves to count them and to make them, so the two cannot disagree. */
interface Canvas {
    /** Adds a weight to the layer's unfinished neuron. */
    void addWeight(int layer, int source, double weight);

    /** Finishes the neuron, and returns its position in the layer. */
    int endNeuron(int layer, double bias);

    /** Adds a nested plan from that layer on, and returns where its results are in its last layer. */
    List<Tap> nest(Plan plan, int layer, List<Tap> ports);

    /** Keeps the size alone. */
    final class Counting implements Canvas {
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
        public List<Tap> nest(Plan plan, int layer, List<Tap> ports) {
            weights += plan.size().weights();
            neurons += plan.size().neurons();
            largest = Math.max(largest, plan.size().largestWeight());
            return Tap.numbered(plan.results().size());
        }

        NetworkSize size(int depth) {
            return new NetworkSize(weights, neurons, depth, largest);
        }
    }

    /** Keeps the weights. */
    final class Drawing implements Canvas {
        private final List<SparseAffine.Builder> layers;

        Drawing(int depth) {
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

        @Override
        public List<Tap> nest(Plan plan, int layer, List<Tap> ports) {
            return plan.draw(this, layer, ports);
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
