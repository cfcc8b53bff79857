package dev.epsnet.proof.sawtooth;

import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Backbone;

/**
 * The broken line through t² at the multiples of {@code range / 2^teeth}, lowered by half its largest error. Each
 * tooth takes one layer and quarters the error.
 */
public record SawtoothSquare(double range, int teeth) {
    /** More teeth would change a square by less than its rounding. */
    public static final int MAX_TEETH = 27;

    /** Adding and then subtracting this rounds to a whole number, in a way that vectorises. */
    private static final double ROUNDER = 0x1.8p52;

    /** The one with the fewest teeth that meets the square's tolerance, or else with the most. */
    public static SawtoothSquare of(Op.Square square) {
        SawtoothSquare sawtooth = new SawtoothSquare(square.range(), 0);
        while (sawtooth.teeth < MAX_TEETH && sawtooth.error() > square.tolerance()) {
            sawtooth = new SawtoothSquare(square.range(), sawtooth.teeth + 1);
        }
        return sawtooth;
    }

    /** The largest distance from t² within the range. */
    public double error() {
        return Math.scalb(Rounding.productUp(range, range), -2 * teeth - 3);
    }

    public Backbone.Kernel kernel() {
        double step = Math.scalb(range, -teeth);
        return new SquareKernel(1 / step, step * step, error());
    }

    /** With h the step and r the distance to the nearest knot in steps, t² + h² r (1 - r). */
    private record SquareKernel(double stepsPerUnit, double stepSquared, double centring) implements Backbone.Kernel {
        @Override
        public double at(double t) {
            return t * t + (stepSquared * bulge(t * stepsPerUnit) - centring);
        }

        @Override
        public void apply(double[] arguments, double[] results, int count) {
            for (int i = 0; i < count; i++) {
                results[i] = at(arguments[i]);
            }
        }
    }

    /** How far the chord between the two nearest whole numbers lies above the square. */
    static double bulge(double steps) {
        double offKnot = Math.abs(steps - (steps + ROUNDER - ROUNDER));
        return offKnot - offKnot * offKnot;
    }
}
