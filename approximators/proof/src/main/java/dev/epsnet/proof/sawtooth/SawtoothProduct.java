package dev.epsnet.proof.sawtooth;

import dev.epsnet.api.spi.Backbone;

/**
 * Yarotsky's product: {@code sq(|x + y| / 2) - sq(|x - y| / 2)}, where sq is the broken line through t² at the
 * multiples of {@code 1 / 2^teeth} up to 1, and t itself beyond.
 */
public record SawtoothProduct(int teeth) {
    /** The one with the fewest teeth that meets the tolerance, or else with the most. */
    public static SawtoothProduct of(double tolerance) {
        int teeth = 0;
        while (teeth < SawtoothSquare.MAX_TEETH && new SawtoothProduct(teeth).error() > tolerance) {
            teeth++;
        }
        return new SawtoothProduct(teeth);
    }

    /** The largest distance from xy on [-1, 1]². */
    public double error() {
        return Math.scalb(1.0, -2 * teeth - 2);
    }

    public Backbone.PairKernel kernel() {
        return new ProductKernel(Math.scalb(1.0, teeth), Math.scalb(1.0, -2 * teeth));
    }

    private record ProductKernel(double stepsPerUnit, double stepSquared) implements Backbone.PairKernel {
        @Override
        public double at(double left, double right) {
            return squareOfHalf(left + right) - squareOfHalf(left - right);
        }

        @Override
        public void apply(double[] left, double[] right, double[] results, int count) {
            for (int i = 0; i < count; i++) {
                results[i] = at(left[i], right[i]);
            }
        }

        private double squareOfHalf(double twice) {
            double size = Math.abs(twice) / 2;
            double within = Math.min(size, 1);
            return within * within + stepSquared * SawtoothSquare.bulge(within * stepsPerUnit) + (size - within);
        }
    }
}
