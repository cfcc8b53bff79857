package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Op;

/** How a wire's value must lie on neurons for its readers. Where they differ, the last of these wins. */
enum WireForm {
    ANY,
    /** See {@link NeuronGraph#factor}. */
    FACTOR,
    /** See {@link NeuronGraph#asPort}. */
    PORT;

    /** The form in which an operation reads its arguments. */
    static final Op.Visitor<WireForm> NEEDED = new Op.Visitor<>() {
        @Override
        public WireForm affine(Affine op) {
            return ANY;
        }

        @Override
        public WireForm relu(Op.Relu op) {
            return ANY;
        }

        @Override
        public WireForm clamp(Op.Clamp op) {
            return ANY;
        }

        @Override
        public WireForm square(Op.Square op) {
            return ANY;
        }

        @Override
        public WireForm product(Op.Product op) {
            return FACTOR;
        }

        @Override
        public WireForm block(Op.Block op) {
            return ANY;
        }

        @Override
        public WireForm patches(Op.Patches op) {
            return PORT;
        }
    };

    WireForm atLeast(WireForm other) {
        return compareTo(other) < 0 ? other : this;
    }
}
