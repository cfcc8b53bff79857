package dev.epsnet.api.circuit;

import dev.epsnet.api.error.OutOfReachException;

/** Guards for the constructors of this package, which keep an ill-formed circuit from existing. */
final class CircuitGuards {
    private CircuitGuards() {}

    /** For a rule about the size of numbers, which a problem with extreme ones can break through no fault in the code. */
    static void requireInRange(boolean holds, String rule) {
        if (!holds) {
            throw new OutOfReachException("The network needs numbers that floating point cannot hold: " + rule + ".");
        }
    }

    static void requireFinite(double[] weights) {
        boolean finite = true;
        for (double weight : weights) {
            finite &= Double.isFinite(weight);
        }
        requireInRange(finite, "weights must be finite");
    }

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}
