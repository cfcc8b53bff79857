package dev.epsnet.activations;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Rounding;
import java.util.List;
import java.util.OptionalDouble;

/** {@code max(t, slope * t)}. With a slope of zero it is the ReLU. */
record LeakyRelu(double slope) implements Activation {
    @Override
    public double value(double t) {
        return Math.max(t, slope * t);
    }

    /** By {@code relu(t) = (σ(t) + a σ(-t)) / (1 - a²)}, which is exact but for the rounding of its two weights. */
    @Override
    public Rectifier rectifier(double bound) {
        if (slope == 0) {
            return Rectifier.PLAIN;
        }
        double gain = 1 / ((1 - slope) * (1 + slope));
        return new Rectifier(
                List.of(new Rectifier.Unit(1, 0, gain), new Rectifier.Unit(-1, 0, slope * gain)),
                0,
                Rounding.error(5, 2 * gain * bound));
    }

    @Override
    public OptionalDouble negativeSlope() {
        return OptionalDouble.of(slope);
    }
}
