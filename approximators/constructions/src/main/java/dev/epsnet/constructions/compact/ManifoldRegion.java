package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.util.List;

/** A part of the manifold that is to become one patch, or to be split into parts that do. It is immutable. */
interface ManifoldRegion {

    /**
     * Fits the region, or splits it if that is needed or cheaper.
     *
     * @throws OutOfReachException if it can be neither fitted nor split
     */
    RegionOutcome resolve();

    /** Whether the region must be accurate at the site. */
    boolean covers(Site site);

    /** The same region, held to a smaller error, and checked at those sites too. */
    ManifoldRegion refined(List<Site> misses);

    /** Holds the frame's features wherever the region matters. */
    List<Interval> bounds();

    /** A site inside. */
    Site landmark();

    /** The refusal for a region that has shrunk to nothing and still does not fit. */
    static OutOfReachException unresolvable(Task task, Site site) {
        return new OutOfReachException("No patch is small enough to follow the target near "
                + new ManifoldDomain(task.manifold()).describe(site)
                + ": it jumps there, or changes faster than floating point can follow.");
    }

    /** What a region becomes. */
    sealed interface RegionOutcome {}

    /** A polynomial in the chart's coordinates, which are maps of the frame's features. */
    record FittedPatch(List<Affine> chart, PolynomialCircuit polynomial) implements RegionOutcome {
        long weights(Task task) {
            return task.realiser().prices().circuit(polynomial.circuit());
        }
    }

    /**
     * Parts, each with its score over the frame's features. A part covers gaps well beyond the open ones.
     *
     * @param weights about the least that the parts will cost
     * @param excess how many times too large the error of one polynomial for the whole was
     * @param wastedWork about how many evaluations of the target that polynomial cost, where that is known
     */
    record RegionSplit(
            List<Affine> scores,
            double margin,
            List<ManifoldRegion> parts,
            long weights,
            double excess,
            long wastedWork)
            implements RegionOutcome {}
}
