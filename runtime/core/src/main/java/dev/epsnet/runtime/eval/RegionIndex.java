package dev.epsnet.runtime.eval;

import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Regions;
import dev.epsnet.approximators.net.DiscTree;
import java.util.function.IntConsumer;

/** Finds the regions that hold a point, at a cost that follows their number and not that of all regions. */
interface RegionIndex {
    /** Gives the number of each region that holds the point, in an order that depends on the point alone. */
    void forEachHolding(double[] point, IntConsumer region);

    static RegionIndex of(Regions regions) {
        return regions instanceof Lattice lattice
                ? lattice::forEachHolding
                : DiscTree.of((Discs) regions)::forEachHolding;
    }
}
