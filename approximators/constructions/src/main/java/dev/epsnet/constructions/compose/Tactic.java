package dev.epsnet.constructions.compose;

/** A way to treat a sub-expression that may make its network smaller. The order is that in which they are tried. */
enum Tactic {
    /** A product of factors that keep their signs is the exponential of a sum of logarithms. */
    LOGARITHMS,
    /** The logarithm of a product or of a positive sum is taken apart. */
    LOGARITHMS_OF_SUMS,
    /** A node is kept out of the fused function of its argument. */
    UNFUSED,
    /** Each divisor gets a reciprocal of its own, on a narrower range than their product has. */
    SEPARATE_DIVISORS,
    /** Factors that depend on one argument are multiplied first, so that they fuse. */
    GROUPED_FACTORS,
    /** An absolute value or a maximum is fused with its neighbours, though it costs nothing alone. */
    FUSED_KINK,
    FOLDED_PERIOD,
    FOLDED_EVEN,
    FOLDED_NORM,
    /** The exponential that gives an output with a relative tolerance is a block by itself, whose error is relative. */
    RELATIVE_EXPONENTIAL
}
