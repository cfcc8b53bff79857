package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.constructions.compact.localfit.ChebyshevLeastSquares;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Polynomials for one tile.
 *
 * @param chart maps of the frame's features
 * @param series in the first maps of the chart. The outputs' own come first
 * @param tolerances for each series, the error allowed in all
 * @param isAtHighestDegree whether a slightly harder tile would have had no fit
 */
record TileFit(
        List<Affine> chart, List<ChebyshevSeries> series, double[] tolerances, int degree, boolean isAtHighestDegree) {

    /**
     * The part of a tolerance that the error at the samples may take. With the wiring's share it stays under the 0.8
     * that a sampled certificate allows.
     */
    private static final double SHARE = 0.36;

    /** The chart's cube is this much larger than the samples. Round: varying it moved sizes by up to 10%. */
    private static final double PADDING = 1.12;

    /** By the number of variables, from 1. They keep one fit under 500 terms, which limits its time. */
    private static final int[] MAX_DEGREES = {32, 18, 12, 8};

    static final int MAX_VARIABLES = MAX_DEGREES.length;

    /**
     * The fall in the error's logarithm for each degree, until two fits show it. Round: varying it moved sizes by up to
     * 11%.
     */
    private static final double USUAL_FALL = 1.6;

    /** A chart, and what the polynomials in it must match. */
    record FitGoal(List<Affine> chart, CheckPoints checks) {}

    /**
     * Raises the degree until the fit is good, unless it is plain that the highest would not do.
     *
     * @param goals gives the goal with about that many samples
     */
    static Optional<TileFit> of(int variables, int firstDegree, IntFunction<FitGoal> goals) {
        int most = MAX_DEGREES[variables - 1];
        double fall = USUAL_FALL;
        double lastExcess = Double.NaN;
        for (int degree = Math.min(most, firstDegree), rise = 0; ; degree += rise) {
            FitGoal goal = goals.apply(CheckPoints.countFor(ChebyshevLeastSquares.size(variables, degree)));
            CheckPoints checks = goal.checks();
            List<ChebyshevSeries> series = new ChebyshevLeastSquares(checks, degree).together();
            double[] tolerances = IntStream.range(0, checks.outputs())
                    .mapToDouble(checks::tolerance)
                    .toArray();
            double excess = IntStream.range(0, tolerances.length)
                    .mapToDouble(output -> checks.error(output, checks.grid().values(series.get(output)))
                            / (SHARE * tolerances[output]))
                    .max()
                    .orElseThrow();
            if (excess <= 1) {
                return Optional.of(new TileFit(goal.chart(), series, tolerances, degree, degree == most));
            }
            fall = rise > 1 ? Math.log(lastExcess / excess) / rise : fall;
            double needed = degree + Math.log(excess) / fall;
            if (degree == most || !(fall > 0 && needed <= most + 1)) {
                return Optional.empty();
            }
            rise = (int) Math.min(most, Math.max(degree + 1, Math.round(needed))) - degree;
            lastExcess = excess;
        }
    }

    /** The chart with room to spare. Just past the samples a polynomial errs a little more, but past a clamp it errs at once. */
    static List<Affine> padded(List<Affine> chart) {
        return chart.stream().map(map -> map.times(1 / PADDING)).toList();
    }

    /** That map of the chart, or zero if the chart has fewer than others of its family. */
    Affine map(int index) {
        return index < chart.size() ? chart.get(index) : Affine.constant(0);
    }

    /** The same for the series. */
    ChebyshevSeries polynomial(int index) {
        return index < series.size() ? series.get(index) : ChebyshevSeries.ZERO;
    }

    /** The least that any of the fits allows that series. */
    static double tolerance(List<TileFit> fits, int index) {
        return fits.stream()
                .filter(fit -> index < fit.tolerances.length)
                .mapToDouble(fit -> fit.tolerances[index])
                .min()
                .orElseThrow();
    }

    /** Holds an output throughout the chart's cube, with a hundredth to spare for inexact squares. */
    Interval range(int output) {
        ChebyshevSeries polynomial = series.get(output);
        return Interval.of(polynomial.constant())
                .widen(1.01 * (polynomial.norm() - Math.abs(polynomial.constant())) + tolerances[output]);
    }
}
