package dev.epsnet.backbones.transformer.narrow;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import java.util.List;

/**
 * One scalar of the computation. Its terms are maps of at most one earlier token each, and take one head each.
 *
 * @param terms what a sum adds up; the argument of a rectifier; or the two factors of a product
 * @param block the one in which its value is written, counting from 1
 * @param range holds its value
 */
record ScalarToken(TokenKind kind, List<Affine> terms, int block, Interval range) {
    /** In this order, the tokens of a block whose values are shifted lie together, and so do those that use the scratch row. */
    enum TokenKind {
        INPUT,
        SUM,
        PRODUCT,
        /** A product that is not negative. */
        SQUARE,
        RECTIFIER;

        boolean multiplies() {
            return this == PRODUCT || this == SQUARE;
        }
    }
}
