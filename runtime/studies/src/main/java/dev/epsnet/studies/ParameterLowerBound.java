package dev.epsnet.studies;

import org.hipparchus.util.CombinatoricsUtils;

/**
 * The fewest parameters of any scheme that depends continuously on its target and is within ε of every function in the
 * unit Sobolev ball of a cube. It says nothing of any one target.
 */
final class ParameterLowerBound {
    static final String NAME = "worst case over the class, continuous selection";
    /** The bound on the bumps' derivatives has been checked up to this order. */
    static final int HIGHEST_ORDER = 5;

    private ParameterLowerBound() {}

    /** By the Borsuk–Ulam theorem, one for each of the disjoint bumps of height over ε that the ball holds. */
    static double parameters(int dimension, int order, double epsilon) {
        double steepest = Math.pow(4, order) * CombinatoricsUtils.factorialDouble(order);
        return Math.pow(Math.ceil(Math.pow(steepest * epsilon, -1.0 / order)) - 1, dimension);
    }
}
