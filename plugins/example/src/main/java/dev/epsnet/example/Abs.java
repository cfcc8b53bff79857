package dev.epsnet.example;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Rectifier;
import java.util.List;
import java.util.OptionalDouble;

/** The absolute value. */
record Abs() implements Activation {
    @Override
    public double value(double t) {
        return Math.abs(t);
    }

    /** By {@code relu(t) = (|t| + t) / 2}, where {@code t = |t + bound| - bound} since t + bound is not negative. */
    @Override
    public Rectifier rectifier(double bound) {
        return new Rectifier(List.of(new Rectifier.Unit(1, 0, 0.5), new Rectifier.Unit(1, bound, 0.5)), -bound / 2, 0);
    }

    @Override
    public OptionalDouble negativeSlope() {
        return OptionalDouble.of(-1);
    }
}
