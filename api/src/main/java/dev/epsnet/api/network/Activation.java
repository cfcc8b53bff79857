package dev.epsnet.api.network;

import java.util.OptionalDouble;

/**
 * A neuron's nonlinearity. It must leave non-negative values exactly as they are, since that is how a value passes
 * through a layer, and its slope must nowhere exceed 1 in size.
 */
public interface Activation {
    /** The value, correct to two units in the last place. */
    double value(double t);

    /** How to make a ReLU from this activation, for arguments no larger in size than {@code bound}. */
    Rectifier rectifier(double bound);

    /** Its form in an export: the number a for which the value is {@code max(t, a * t)}, if there is one. */
    default OptionalDouble negativeSlope() {
        return OptionalDouble.empty();
    }
}
