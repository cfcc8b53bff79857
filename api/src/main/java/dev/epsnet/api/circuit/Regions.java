package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import java.util.List;

/** Where each patch of a {@link Gate.Support} may be other than zero, in terms of the gate's first arguments. */
public sealed interface Regions permits Lattice, Discs {
    /** The number of regions. */
    int size();

    /** How many arguments they read. */
    int dimension();

    /** Whether the region surely holds every point of the box, with room for the rounding of a test in float64. */
    boolean holds(int region, List<Interval> box);

    /** Whether they are cut down along directions, for which {@link #holds} is never sure. */
    default boolean isCut() {
        return false;
    }
}
