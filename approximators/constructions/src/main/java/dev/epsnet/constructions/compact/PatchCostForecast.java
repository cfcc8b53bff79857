package dev.epsnet.constructions.compact;

import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.ChebyshevLeastSquares;
import dev.epsnet.constructions.compact.localfit.PrincipalChart;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import java.util.SplittableRandom;

/**
 * What two cheap fits of low degree say about fitting a part of a curved manifold with one polynomial.
 *
 * @param degree about the one that meets the tolerance
 * @param fallPerDegree in the logarithm of the error
 * @param excess how many times too large the error of the last fit was
 */
record PatchCostForecast(int dimension, double degree, double fallPerDegree, double excess) {
    /** By dimension, from 1. */
    private static final int[] MAX_DEGREES = {48, 24, 12, 9};

    private static final int[] TRIAL_DEGREES = {16, 10, 6, 4};
    private static final int POINTS_PER_TERM = 8;
    private static final int WEIGHTS_PER_SQUARE = 60;

    /** Past this fraction of the highest degree, most of a patch's cost comes from the corners of its box. */
    private static final double STEEP_FROM = 0.72;

    /** Extends the fall in error between the two degrees until it meets the tolerance. */
    static PatchCostForecast of(Task task, RegionSamples part, SplittableRandom random) {
        int dimension = task.manifold().dimension();
        int high = TRIAL_DEGREES[dimension - 1];
        int low = high / 2;
        RegionSamples samples =
                part.sampledToFit(POINTS_PER_TERM * ChebyshevLeastSquares.size(dimension, high), random);
        CheckPoints checks = samples.checks(PrincipalChart.of(samples.features(), dimension), task.tolerances());
        double atLow = checks.excess(new ChebyshevLeastSquares(checks, low).rough());
        if (atLow <= 1) {
            return new PatchCostForecast(dimension, low, 1, atLow);
        }
        double atHigh = Math.max(1e-3, checks.excess(new ChebyshevLeastSquares(checks, high).rough()));
        double fall = Math.max(0.01, Math.log(atLow / atHigh) / (high - low));
        return new PatchCostForecast(dimension, high + Math.log(atHigh) / fall, fall, atHigh);
    }

    int maxDegree() {
        return MAX_DEGREES[dimension - 1];
    }

    boolean isWithinReach() {
        return degree <= maxDegree();
    }

    /** About what the part costs: as one patch, or as halves along each axis if it is out of reach. */
    double weights() {
        return isWithinReach() ? weights(degree) : (1 << dimension) * weights(0.7 * maxDegree());
    }

    /** A square for each basis polynomial and each product, and the coefficients. */
    private double weights(double patchDegree) {
        int products = dimension == 1 ? 0 : ChebyshevLeastSquares.size(dimension - 1, (int) (0.6 * patchDegree));
        double squares = dimension * Math.max(0, patchDegree - 1) + products;
        // A series that converges slowly on the part is huge in the corners of its box, and that costs teeth.
        double corners = dimension == 1 ? 0 : Math.pow(patchDegree / (STEEP_FROM * maxDegree()), 4);
        return (WEIGHTS_PER_SQUARE * (1 + squares) + ChebyshevLeastSquares.size(dimension, (int) patchDegree))
                * (1 + corners);
    }
}
