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
 * @param squarePrice the weights of a typical square
 */
record PatchCostForecast(int dimension, double degree, double fallPerDegree, double excess, double squarePrice) {

    /** By dimension, from 1. On curves and surfaces, half or twice these gave larger networks on the whole. */
    private static final int[] MAX_DEGREES = {48, 24, 12, 9};

    /** By dimension, from 1. Round: it matters about as much as the seed. */
    private static final int[] TRIAL_DEGREES = {16, 10, 6, 4};

    /**
     * Past this fraction of the highest degree, most of a patch's cost comes from the corners of its box. Without that
     * term, networks were a tenth larger. The value and the power 4 are rough choices.
     */
    private static final double STEEP_FROM = 0.72;

    /**
     * Separating one variable leaves products up to about this part of the degree. Round: varying it moved sizes by up
     * to 5%.
     */
    private static final double RANK_PER_DEGREE = 0.6;

    /** Extends the fall in error between the two degrees until it meets the tolerance. */
    static PatchCostForecast of(Task task, RegionSamples part, SplittableRandom random) {
        int dimension = task.manifold().dimension();
        int high = TRIAL_DEGREES[dimension - 1];
        int low = high / 2;
        RegionSamples samples =
                part.sampledToFit(CheckPoints.countFor(ChebyshevLeastSquares.size(dimension, high)), random);
        CheckPoints checks = samples.checks(PrincipalChart.of(samples.features(), dimension), task.tolerances());
        double squarePrice = checks.meanSquarePrice(task.realiser().prices());
        double atLow = checks.excess(new ChebyshevLeastSquares(checks, low).rough());
        if (atLow <= 1) {
            return new PatchCostForecast(dimension, low, 1, atLow, squarePrice);
        }
        // The two floors only keep the forecast finite, where a fit is exact or no better than the first.
        double atHigh = Math.max(1e-3, checks.excess(new ChebyshevLeastSquares(checks, high).rough()));
        double fall = Math.max(0.01, Math.log(atLow / atHigh) / (high - low));
        return new PatchCostForecast(dimension, high + Math.log(atHigh) / fall, fall, atHigh, squarePrice);
    }

    int maxDegree() {
        return MAX_DEGREES[dimension - 1];
    }

    boolean isWithinReach() {
        return degree <= maxDegree();
    }

    /** About what the part costs: as one patch, or as halves along each axis if it is out of reach. */
    double weights() {
        return isWithinReach() ? weights(degree) : (1 << dimension) * weights(STEEP_FROM * maxDegree());
    }

    /** What a patch costs at the least, unless it is linear. */
    double leastWeights() {
        return weights(2);
    }

    /** A square for each basis polynomial and each product, and the coefficients. */
    private double weights(double patchDegree) {
        int products =
                dimension == 1 ? 0 : ChebyshevLeastSquares.size(dimension - 1, (int) (RANK_PER_DEGREE * patchDegree));
        double squares = dimension * Math.max(0, patchDegree - 1) + products;
        // A series that converges slowly on the part is huge in the corners of its box, and that costs teeth.
        double corners = dimension == 1 ? 0 : Math.pow(patchDegree / (STEEP_FROM * maxDegree()), 4);
        return (squarePrice * (1 + squares) + ChebyshevLeastSquares.size(dimension, (int) patchDegree)) * (1 + corners);
    }
}
