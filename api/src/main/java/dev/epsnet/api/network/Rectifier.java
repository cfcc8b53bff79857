package dev.epsnet.api.network;

import java.util.List;

/**
 * A ReLU made from neurons of another activation σ: {@code relu(t) = constant + Σ weight * σ(scale * t + shift)}.
 *
 * @param error the most by which the two sides differ in exact arithmetic
 */
public record Rectifier(List<Unit> units, double constant, double error) {
    /** One neuron, used as it is. */
    public static final Rectifier PLAIN = new Rectifier(List.of(new Unit(1, 0, 1)), 0, 0);

    public Rectifier {
        units = List.copyOf(units);
    }

    /** One neuron of the sum. */
    public record Unit(double scale, double shift, double weight) {}
}
