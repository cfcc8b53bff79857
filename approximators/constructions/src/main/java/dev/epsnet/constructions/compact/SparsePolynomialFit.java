package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.GreedyLeastSquares;
import dev.epsnet.constructions.compact.localfit.PrincipalChart;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.proof.chebyshev.PackedDegrees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One sparse polynomial for a whole manifold, in as many variables as keep its points apart. Such a chart never folds
 * over, as one with just the manifold's dimension does.
 *
 * @param frame its features are the variables. The first is the one that takes the high degrees
 * @param result the fit on few samples, which may not hold between them
 * @param logAccuracy the logarithm of the target's size over the goal
 */
record SparsePolynomialFit(
        Task task, FeatureFrame frame, GreedyLeastSquares.GreedyResult result, double logAccuracy, double squarePrice) {

    /**
     * The most terms in each round of the search. Half as many cost up to 20% more weights; twice as many gained
     * little.
     */
    private static final int[] ROUND_TERMS = {30, 80, 200, 520, 2_000};

    /** A curve that needs more rounds gets patches. It is an unmeasured choice. */
    private static final int ROUNDS_ON_CURVE = 3;

    /**
     * Errors do not fall steadily until the target's features are resolved. So the first rounds keep all fits whose
     * forecasts are within these factors of the best. Narrower ones cost up to 23% more weights; wider gained nothing.
     */
    private static final double[] KEPT_WITHIN = {2, 1.2};

    /**
     * Errors mostly fall more slowly than forecast, so a forecast must be within this part of the last round's terms.
     * Round: varying it changed no size.
     */
    private static final double FORECAST_SHARE = 0.65;

    /** A fit has stalled if its forecast grows by this factor in one round. Round: varying it changed no size. */
    private static final double STALLING = 1.6;

    /** A fit converges fast if this many degrees cut its error by a factor of e. Round: varying it changed no size. */
    private static final double FAST_DEGREES = 1.25;

    /**
     * A fit that is past the task's limit by this factor, in its forecast, is given up. Round: varying it changed no
     * size.
     */
    private static final double OVER_LIMIT = 1.5;

    /** No forecast is trusted beyond this many times the present size. Round: varying it changed no size. */
    private static final double FARTHEST_FORECAST = 4;

    /** The cheapest fit found that meets its goal. Each variable of each frame is tried as the first, in rounds of more terms. */
    static Optional<SparsePolynomialFit> search(Task task, List<FeatureFrame> frames) {
        List<FeatureFrame> candidates = frames.stream()
                .flatMap(frame -> IntStream.range(0, frame.features().size()).mapToObj(first -> rotated(frame, first)))
                .toList();
        int rounds = task.manifold().dimension() == 1 ? ROUNDS_ON_CURVE : ROUND_TERMS.length;
        double mostTerms = FORECAST_SHARE * ROUND_TERMS[rounds - 1];
        List<SparsePolynomialFit> fits = List.of();
        for (int round = 0; round < rounds && !candidates.isEmpty(); round++) {
            List<SparsePolynomialFit> earlier = fits;
            int terms = ROUND_TERMS[round];
            fits = task.workers().map(candidates, frame -> of(task, frame, terms)).stream()
                    .sorted(Comparator.comparingDouble(SparsePolynomialFit::forecastWeights))
                    .toList();
            Optional<SparsePolynomialFit> finished =
                    fits.stream().filter(fit -> fit.result.excess() <= 1).findFirst();
            if (finished.isPresent()) {
                return finished;
            }
            Stream<SparsePolynomialFit> survivors;
            if (round < KEPT_WITHIN.length) {
                double bar = KEPT_WITHIN[round] * fits.get(0).forecastWeights();
                survivors = fits.stream().filter(fit -> fit.forecastWeights() <= bar);
            } else {
                double needed = fits.get(0).termsNeeded(earlier.get(0));
                survivors = fits.stream().limit(needed <= mostTerms ? 1 : 0);
                mostTerms = Math.min(mostTerms, STALLING * needed);
            }
            candidates = survivors
                    .filter(fit -> fit.result.terms().size() == terms && fit.mayBeAffordable())
                    .map(SparsePolynomialFit::frame)
                    .toList();
        }
        return Optional.empty();
    }

    /** Whether errors fell so quickly that the target has no local feature, which is where patches could gain. */
    boolean convergesFast() {
        return degree() <= FAST_DEGREES * logAccuracy;
    }

    private static FeatureFrame rotated(FeatureFrame frame, int first) {
        List<Affine> features = new ArrayList<>(frame.features());
        Collections.rotate(features, -first);
        return new FeatureFrame(features, frame.limits(), frame.coordinateSizes());
    }

    private static SparsePolynomialFit of(Task task, FeatureFrame frame, int terms) {
        RegionSamples samples = RegionSamples.whole(task, frame, CheckPoints.countFor(terms));
        CheckPoints checks = samples.checks(chart(task, samples), task.tolerances());
        Prices prices = task.realiser().prices();
        double squarePrice = checks.meanSquarePrice(prices);
        double logAccuracy = Math.log(Math.max(2, checks.excessOfZero()));
        return new SparsePolynomialFit(
                task,
                frame,
                new GreedyLeastSquares(checks, terms, prices)
                        .run(List.of(), chosen -> weights(chosen, squarePrice) > task.maxWeights()),
                logAccuracy,
                squarePrice);
    }

    /** The variables, scaled to hold the samples. */
    static List<Affine> chart(Task task, RegionSamples samples) {
        return PrincipalChart.refitted(
                IntStream.range(0, samples.frame().features().size())
                        .mapToObj(Affine::of)
                        .toList(),
                samples.features(),
                task.manifold().dimension());
    }

    /** On the low side: a square for each polynomial of the first variable, each factor in the others and each product. */
    private static double weights(List<Long> terms, double squarePrice) {
        long[] factors = terms.stream()
                .mapToLong(term -> PackedDegrees.without(term, 0))
                .distinct()
                .toArray();
        long alongFirst = terms.stream()
                .map(term -> PackedDegrees.along(term, 0))
                .distinct()
                .count();
        // Degrees 0 and 1 take no square, along the first axis or in a factor.
        long squares = Math.max(0, alongFirst + factors.length + Math.min(alongFirst, factors.length) - 4);
        return squares * squarePrice + terms.size();
    }

    private double forecastWeights() {
        // The part of the digits that it has so far. The floor only keeps the forecast finite.
        double progress = 1 - Math.log(Math.max(1, result.excess())) / logAccuracy;
        return weights(result.terms(), squarePrice) / Math.max(1e-3, progress);
    }

    private boolean mayBeAffordable() {
        return Math.min(forecastWeights(), FARTHEST_FORECAST * weights(result.terms(), squarePrice))
                <= OVER_LIMIT * task.maxWeights();
    }

    /** Extends the fall in error since an earlier round. It is steady in the degree, the d-th root of the terms. */
    private double termsNeeded(SparsePolynomialFit earlier) {
        double fall = Math.log(earlier.result.excess() / result.excess());
        double degree = degree() + (degree() - earlier.degree()) * Math.log(result.excess()) / fall;
        return fall > 0 ? Math.pow(degree, task.manifold().dimension()) : Double.POSITIVE_INFINITY;
    }

    private double degree() {
        return Math.pow(result.terms().size(), 1.0 / task.manifold().dimension());
    }
}
