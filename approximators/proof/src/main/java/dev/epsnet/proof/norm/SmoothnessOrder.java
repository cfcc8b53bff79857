package dev.epsnet.proof.norm;

import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.FunctionClass;
import java.util.stream.IntStream;

/**
 * A smoothness s, as the degree of the last derivatives and the exponent in (0, 1] with which they are Hölder
 * continuous. Distances are sums over the axes.
 */
public record SmoothnessOrder(int degree, double exponent) {
    /** A fractional exponent is lowered this much, so that the power 2.1 counts as that smooth despite rounding. */
    private static final double SHADE = 1e-12;

    private static final int SLICES = 4096;

    public static SmoothnessOrder of(FunctionClass functionClass) {
        int degree = functionClass.degree();
        double exponent = Math.min(1, functionClass.smoothness() - degree);
        return new SmoothnessOrder(degree, exponent == 1 ? 1 : exponent - SHADE);
    }

    private Interval smoothness() {
        return Interval.of(degree).plus(exponent);
    }

    /** Bounds Taylor's remainder for a Hölder constant of 1, where no coordinate is off by more than the radius. */
    public double remainder(int dimension, double radius) {
        Interval bound = Elementary.pow(Interval.of(radius).times(dimension), smoothness());
        for (int k = 1; k <= degree; k++) {
            bound = bound.dividedBy(Interval.of(exponent).plus(k));
        }
        return bound.high();
    }

    /**
     * How much of the remainder is left when hats blend the polynomials of neighbouring nodes: the largest value of
     * {@code (1 - t) t^s + t (1 - t)^s} on [0, 1].
     */
    public double blending() {
        if (smoothness().high() <= 3) {
            // Up to here the peak is at one half.
            return Elementary.pow(Interval.of(0.5), smoothness()).high();
        }
        return IntStream.range(0, SLICES / 2)
                .mapToObj(slice -> new Interval(slice, slice + 1.0).dividedBy(SLICES))
                .mapToDouble(t -> {
                    Interval rest = Interval.ONE.minus(t);
                    return rest.times(Elementary.pow(t, smoothness()))
                            .plus(t.times(Elementary.pow(rest, smoothness())))
                            .high();
                })
                .max()
                .orElseThrow();
    }

    /** Bounds the Hölder constant of a function that has that slope and that size, on a set of that diameter. */
    public double holderConstant(double slope, double size, double diameter) {
        if (exponent == 1 || slope == 0) {
            return slope;
        }
        double saturated =
                Math.min(diameter, Interval.of(2 * size).dividedBy(slope).high());
        return Rounding.productUp(slope, power(saturated));
    }

    /** At least the distance over its own power of the exponent. */
    double power(double distance) {
        return Elementary.pow(Interval.of(distance), Interval.ONE.minus(Interval.of(exponent)))
                .high();
    }
}
