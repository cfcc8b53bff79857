package dev.epsnet.api.circuit;

/** Where each patch of a {@link Gate.Support} may be other than zero, in terms of the gate's first arguments. */
public sealed interface Regions permits Lattice, Discs {
    /** The number of regions. */
    int size();

    /** How many arguments they read. */
    int dimension();
}
