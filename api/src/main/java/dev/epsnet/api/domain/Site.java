package dev.epsnet.api.domain;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A place on a manifold: one of its pieces, and a value for each parameter. */
public final class Site {
    private final int piece;
    private final double[] parameters;

    public Site(int piece, double... parameters) {
        this.piece = piece;
        this.parameters = parameters.clone();
    }

    public int piece() {
        return piece;
    }

    public double[] parameters() {
        return parameters.clone();
    }

    /** The site halfway to another of the same piece. */
    public Site halfwayTo(Site other) {
        double[] middle = new double[parameters.length];
        Arrays.setAll(middle, axis -> 0.5 * (parameters[axis] + other.parameters[axis]));
        return new Site(piece, middle);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Site that && piece == that.piece && Arrays.equals(parameters, that.parameters);
    }

    @Override
    public int hashCode() {
        return 31 * piece + Arrays.hashCode(parameters);
    }

    @Override
    public String toString() {
        return "piece " + piece + " at " + Arrays.toString(parameters);
    }
}
