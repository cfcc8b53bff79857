package dev.epsnet.api.network;

import java.util.List;

/**
 * A layer of a {@link Network}. The set is closed, so that whatever runs or exports these handles any backbone. A layer
 * that works on tokens finds row r of token t at position {@code r * tokens + t}.
 */
public sealed interface Layer permits SparseAffine, Layer.Activate, Layer.FeedForward, Attention {
    /** The activation, applied to every value. */
    record Activate(Activation activation) implements Layer {}

    /** Adds to each token what one small network makes of that token's rows. It has affine layers and activations. */
    record FeedForward(int tokens, List<Layer> layers) implements Layer {
        public FeedForward {
            layers = List.copyOf(layers);
        }
    }
}
