package dev.epsnet.api.network;

/** A layer of a {@link Network}. The set is closed, so that whatever runs or exports these handles any backbone. */
public sealed interface Layer permits SparseAffine, Layer.Activate {
    /** The activation, applied to every value. */
    record Activate(Activation activation) implements Layer {}
}
