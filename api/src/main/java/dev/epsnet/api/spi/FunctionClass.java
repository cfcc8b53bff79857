package dev.epsnet.api.spi;

import java.util.OptionalDouble;

/** A declared smoothness: derivatives up to {@link #degree()} exist, and the last are Hölder continuous. */
public interface FunctionClass {
    /** The order s: local polynomials on patches of width h err by a multiple of h^s. */
    double smoothness();

    /** The declared bound on the derivatives, if there is one. */
    OptionalDouble norm();

    /** The highest polynomial degree that helps. */
    default int degree() {
        return (int) Math.ceil(smoothness()) - 1;
    }

    /** The exponent r in the predicted size, a multiple of ε^-r. */
    default double rate(int dimension) {
        return dimension / smoothness();
    }

    /** Bounds the Taylor polynomial's error for a member of norm 1, where no coordinate is off by more than the radius. */
    double remainder(int dimension, double radius);
}
