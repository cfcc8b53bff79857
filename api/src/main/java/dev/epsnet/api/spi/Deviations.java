package dev.epsnet.api.spi;

import dev.epsnet.api.number.Precision;

/**
 * How far a network departs from its circuit, one operation at a time: each wire holds the exact result of its
 * operation on the values that the network really has, plus an error within these bounds. They cover float64 in any
 * order of summation, and the fast evaluator too. They hold for inputs within the given ranges, provided that the
 * ranges that squares and gates claim are true. A patch that its gate claims to be zero may be computed or left out. A
 * product that has deviations must nowhere change more than twice as fast as an argument.
 */
public interface Deviations {
    /** The arithmetic that they cover. Those for float32 include the rounding of each input, and not the fast evaluator. */
    default Precision precision() {
        return Precision.FLOAT64;
    }

    /** The error in a wire that would remain in exact arithmetic. */
    double approximation(int wire);

    /** The rounding error in a wire. For a block or patches, what is added after their bodies' outputs. */
    double rounding(int wire);

    /**
     * Whether the wire is zero with no rounding at all when it should be zero for one of these reasons: it is a ReLU of a
     * value more than its rounding below zero, a product with such a zero, or a multiple of such a zero.
     */
    default boolean keepsZero(int wire) {
        return false;
    }

    /** The rounding error in reading an output off its wire. */
    double outputRounding(int output);

    /**
     * For an output that is a multiple of a sum of ReLUs, whose weights and constant are all positive: all the rounding
     * after those ReLUs, as a fraction of the output. It is finite only if no ReLU's real value can be negative.
     */
    default double relativeRounding(int output) {
        return Double.POSITIVE_INFINITY;
    }

    /** The error in the gaps of the gate of that operation, which are numbered by their place in the circuit. */
    double gap(int op);

    /** The same for a circuit nested in that operation. */
    Deviations body(int op, int body);
}
