package dev.epsnet.constructions.papers;

import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Settings;
import dev.epsnet.proof.hatgrid.HatGrid;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** The steps along each axis of a {@link HatGrid}, and the teeth of its products. */
public record GridResolution(int steps, int teeth) {
    private static final int MIN_STEPS = 2;

    /** An error may pass its share by this factor, so that a tie goes to the smaller network despite rounding. */
    private static final double TIE = 1 + 1e-9;

    /** What users have fixed. */
    public record FixedResolution(Optional<Integer> steps, Optional<Integer> teeth) {
        public static final List<Option> OPTIONS = List.of(
                Option.automatic("grid", "the steps along each axis of the grid"),
                Option.automatic("teeth", "the teeth of each product; each quarters its error"));

        public static FixedResolution from(Settings settings) {
            return new FixedResolution(
                    settings.given("grid").map(value -> value.integerUpToLimit(MIN_STEPS, Lattice.MAX_NODES - 1)),
                    settings.given("teeth").map(value -> value.integerUpToLimit(0, SawtoothSquare.MAX_TEETH)));
        }
    }

    /** The fewest steps at which an error that falls with them is within what is allowed. */
    public static int fewestSteps(IntToDoubleFunction error, double allowed) {
        int failing = MIN_STEPS - 1;
        int passing = Lattice.MAX_NODES - 1;
        while (passing - failing > 1) {
            int middle = (failing + passing) >>> 1;
            if (error.applyAsDouble(middle) <= TIE * allowed) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        return passing;
    }

    /**
     * The fewest teeth that keep the products' error within what is allowed.
     *
     * @param derivatives bounds those of each order, up to the degree
     * @param excess how much the coefficients may add up to beyond Taylor's
     */
    public static int fewestTeeth(int dimension, int steps, double[] derivatives, double excess, double allowed) {
        double size = excess;
        double inMonomials = excess * Math.max(0, derivatives.length - 2);
        double perDerivative = 1;
        for (int k = 0; k < derivatives.length; k++) {
            size += derivatives[k] * perDerivative;
            inMonomials += Math.max(0, k - 1) * derivatives[k] * perDerivative;
            perDerivative *= (double) dimension / steps / (k + 1);
        }
        return SawtoothProduct.of(allowed / HatGrid.productGain(dimension, size, inMonomials))
                .teeth();
    }

    /**
     * The grid's nodes within that distance of its middle.
     *
     * @throws OutOfReachException if they are too many to number
     */
    public Lattice nodes(int dimension, double radius) {
        if (!Lattice.fits(dimension, steps, radius)) {
            throw new OutOfReachException("The grid needs " + Wording.count(steps) + " steps or more along each of "
                    + Wording.count(dimension, "axis", "axes") + ", which is past the limit of about 2e9 patches.");
        }
        return new Lattice(dimension, steps, radius);
    }

    public Spec details() {
        return Spec.EMPTY.with("grid", steps).with("teeth", teeth);
    }
}
