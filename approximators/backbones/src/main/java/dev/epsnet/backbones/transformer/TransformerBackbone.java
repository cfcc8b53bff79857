package dev.epsnet.backbones.transformer;

import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.spi.Backbone;

/** A backbone whose attention multiplies exactly. */
public interface TransformerBackbone extends Backbone {
    @Override
    default Kernel square(Op.Square square) {
        return ExactKernel.INSTANCE;
    }

    @Override
    default PairKernel product(Op.Product product) {
        return ExactKernel.INSTANCE;
    }
}
