package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Op;
import java.util.Optional;

/**
 * A visitor for a stage that treats only some kinds of operation specially, and is right for any other as it is.
 *
 * @param <R> what a visit gives
 */
public interface PartialOpVisitor<R> extends Op.Visitor<R> {
    /** Gives an operation that is an affine map. */
    Op.Visitor<Optional<Affine>> AFFINE = new PartialOpVisitor<>() {
        @Override
        public Optional<Affine> otherwise(Op op) {
            return Optional.empty();
        }

        @Override
        public Optional<Affine> affine(Affine op) {
            return Optional.of(op);
        }
    };

    /** Gives an operation that is gated patches. */
    Op.Visitor<Optional<Op.Patches>> PATCHES = new PartialOpVisitor<>() {
        @Override
        public Optional<Op.Patches> otherwise(Op op) {
            return Optional.empty();
        }

        @Override
        public Optional<Op.Patches> patches(Op.Patches op) {
            return Optional.of(op);
        }
    };

    R otherwise(Op op);

    @Override
    default R affine(Affine op) {
        return otherwise(op);
    }

    @Override
    default R relu(Op.Relu op) {
        return otherwise(op);
    }

    @Override
    default R clamp(Op.Clamp op) {
        return otherwise(op);
    }

    @Override
    default R square(Op.Square op) {
        return otherwise(op);
    }

    @Override
    default R product(Op.Product op) {
        return otherwise(op);
    }

    @Override
    default R block(Op.Block op) {
        return otherwise(op);
    }

    @Override
    default R patches(Op.Patches op) {
        return otherwise(op);
    }
}
