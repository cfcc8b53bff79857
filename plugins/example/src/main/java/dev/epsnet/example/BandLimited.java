package dev.epsnet.example;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.api.spi.Settings;
import java.util.OptionalDouble;

/**
 * The bounded functions that hold no angular frequency above a limit, with each range scaled to [0, 1]. By Bernstein's
 * inequality each derivative is at most that limit times the one before, so the norm follows for any order.
 */
record BandLimited(double frequency, double amplitude, int order) implements FunctionClass {
    private static final int MAX_ORDER = 12;

    static BandLimited from(Settings settings) {
        return new BandLimited(
                settings.get("frequency").positive(),
                settings.get("amplitude").positive(),
                settings.get("order").integerUpToLimit(1, MAX_ORDER));
    }

    @Override
    public double smoothness() {
        return order;
    }

    @Override
    public OptionalDouble norm() {
        return OptionalDouble.of(
                Interval.of(Math.max(1, frequency)).pow(order).times(amplitude).high());
    }

    /** Lagrange's: (dimension * radius)^order / order!, rounded up. */
    @Override
    public double remainder(int dimension, double radius) {
        Interval bound = Interval.ONE;
        for (int k = 1; k <= order; k++) {
            bound = bound.times(radius).times(dimension).dividedBy(k);
        }
        return bound.high();
    }
}
