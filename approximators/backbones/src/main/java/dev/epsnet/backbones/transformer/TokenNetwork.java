package dev.epsnet.backbones.transformer;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Deviations;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A transformer's network, counted from its very weights. A weight that all tokens share counts once. A neuron is a
 * hidden unit of a feed-forward network, in any token.
 */
public final class TokenNetwork implements Backbone.Lowering {
    private final Network network;
    private final NetworkSize size;
    private final Spec details;

    public TokenNetwork(Network network, int tokens, int width) {
        this.network = network;
        SizeCounter count = new SizeCounter();
        Layer last = null;
        for (Layer layer : network.layers()) {
            count.blocks +=
                    layer instanceof Attention || (layer instanceof Layer.FeedForward && !(last instanceof Attention))
                            ? 1
                            : 0;
            count.add(layer);
            last = layer;
        }
        this.size = new NetworkSize(count.weights, count.neurons, count.depth, count.largest);
        this.details = Spec.EMPTY
                .with("blocks", count.blocks)
                .with("heads", count.heads)
                .with("tokens", tokens)
                .with("width", width);
    }

    /** Refuses any activation but the ReLU, which the attention uses too. */
    public static void requireRelu(Activation activation) {
        if (!activation.rectifier(1).equals(Rectifier.PLAIN)) {
            throw new BadInputException(
                    "The transformers need the activation relu. The backbone deep-relu takes others.");
        }
    }

    /** The layer with one row for each map. */
    public static SparseAffine layer(List<Affine> rows) {
        SparseAffine.Builder layer = new SparseAffine.Builder();
        for (Affine row : rows) {
            for (int term = 0; term < row.size(); term++) {
                layer.add(row.wire(term), row.weight(term));
            }
            layer.endRow(row.bias());
        }
        return layer.build();
    }

    @Override
    public NetworkSize size() {
        return size;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public Optional<Deviations> deviations() {
        return Optional.empty();
    }

    @Override
    public Spec details() {
        return details;
    }

    private static final class SizeCounter {
        private long weights;
        private long neurons;
        private long heads;
        private int blocks;
        private int depth;
        private double largest;

        void add(Layer layer) {
            if (layer instanceof SparseAffine affine) {
                addWeights(affine);
                depth++;
            } else if (layer instanceof Layer.FeedForward block) {
                block.layers().forEach(this::add);
                neurons += (long) block.tokens()
                        * block.layers().subList(0, block.layers().size() - 1).stream()
                                .mapToInt(inner -> inner instanceof SparseAffine hidden ? hidden.rows() : 0)
                                .sum();
            } else if (layer instanceof Attention attention) {
                attention
                        .memory()
                        .ifPresent(memory -> Arrays.stream(memory.values()).forEach(this::addWeight));
                for (Attention.Head head : attention.heads()) {
                    List.of(head.query(), head.key(), head.value()).forEach(this::addWeights);
                }
                heads += attention.heads().size();
                depth++;
            }
        }

        private void addWeights(SparseAffine affine) {
            for (int row = 0; row < affine.rows(); row++) {
                for (int entry = affine.start(row); entry < affine.end(row); entry++) {
                    addWeight(affine.weight(entry));
                }
                addWeight(affine.bias(row));
            }
        }

        private void addWeight(double weight) {
            weights += weight == 0 ? 0 : 1;
            largest = Math.max(largest, Math.abs(weight));
        }
    }
}
