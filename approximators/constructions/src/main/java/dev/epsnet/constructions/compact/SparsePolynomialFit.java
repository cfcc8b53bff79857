package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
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
record SparsePolynomialFit(Task task, FeatureFrame frame, GreedyLeastSquares.GreedyResult result, double logAccuracy) {
    /** The most terms in each heat of the search. */
    private static final int[] HEATS = {30, 80, 200, 520, 2_000};

    /** A curve that needs more heats is cheaper in patches. */
    private static final int HEATS_ON_CURVE = 3;

    /**
     * Errors do not fall steadily until the target's features are resolved. So the first heats only drop the fits whose
     * forecasts are this many times the best, and the later ones judge the best alone.
     */
    private static final double[] LAGGING = {2, 1.2};

    /** Errors mostly fall more slowly than forecast, so a fit must promise to need only this part of the last heat. */
    private static final double PROMISE = 0.65;

    /** A fit has stalled if its forecast grows by this factor in one heat. */
    private static final double STALLING = 1.6;

    /** A fit is swift if it takes at most this many degrees to cut the error by a factor of e. */
    private static final double SWIFT = 1.25;

    /** A fit that is past the task's limit by this factor, in its forecast, is given up. */
    private static final double HOPELESS = 1.5;

    /** No forecast is trusted beyond this many times the present size. */
    private static final double FARTHEST_FORECAST = 4;

    private static final int WEIGHTS_PER_SQUARE = 10;

    /** What a square's teeth cost, on average, for each factor of e in accuracy. */
    private static final double WEIGHTS_PER_FOLD = 2.5;

    private static final int POINTS_PER_TERM = 6;
    private static final int LEAST_POINTS = 400;

    /** The cheapest fit found that meets its goal. Each variable of each frame is tried as the first, in heats. */
    static Optional<SparsePolynomialFit> search(Task task, List<FeatureFrame> frames) {
        List<FeatureFrame> runners = frames.stream()
                .flatMap(frame -> IntStream.range(0, frame.features().size()).mapToObj(first -> rotated(frame, first)))
                .toList();
        int heats = task.manifold().dimension() == 1 ? HEATS_ON_CURVE : HEATS.length;
        double mostTerms = PROMISE * HEATS[heats - 1];
        List<SparsePolynomialFit> fits = List.of();
        for (int heat = 0; heat < heats && !runners.isEmpty(); heat++) {
            List<SparsePolynomialFit> earlier = fits;
            int terms = HEATS[heat];
            fits = task.workers().map(runners, frame -> of(task, frame, terms)).stream()
                    .sorted(Comparator.comparingDouble(SparsePolynomialFit::forecastWeights))
                    .toList();
            Optional<SparsePolynomialFit> finished =
                    fits.stream().filter(fit -> fit.result.excess() <= 1).findFirst();
            if (finished.isPresent()) {
                return finished;
            }
            Stream<SparsePolynomialFit> survivors;
            if (heat < LAGGING.length) {
                double bar = LAGGING[heat] * fits.get(0).forecastWeights();
                survivors = fits.stream().filter(fit -> fit.forecastWeights() <= bar);
            } else {
                double needed = fits.get(0).termsNeeded(earlier.get(0));
                survivors = fits.stream().limit(needed <= mostTerms ? 1 : 0);
                mostTerms = Math.min(mostTerms, STALLING * needed);
            }
            runners = survivors
                    .filter(fit -> fit.result.terms().size() == terms && fit.mayBeAffordable())
                    .map(SparsePolynomialFit::frame)
                    .toList();
        }
        return Optional.empty();
    }

    /** Whether errors fell so quickly that the target has no local feature, which is where patches could gain. */
    boolean isSwift() {
        return degree() <= SWIFT * logAccuracy;
    }

    private static FeatureFrame rotated(FeatureFrame frame, int first) {
        List<Affine> features = new ArrayList<>(frame.features());
        Collections.rotate(features, -first);
        return new FeatureFrame(features, frame.limits(), frame.coordinateSizes());
    }

    private static SparsePolynomialFit of(Task task, FeatureFrame frame, int terms) {
        RegionSamples samples = RegionSamples.whole(task, frame, Math.max(LEAST_POINTS, POINTS_PER_TERM * terms));
        CheckPoints checks = samples.checks(chart(task, samples), task.tolerances());
        double logAccuracy = Math.log(Math.max(2, checks.excessOfZero()));
        return new SparsePolynomialFit(
                task,
                frame,
                new GreedyLeastSquares(checks, terms)
                        .run(List.of(), chosen -> weights(chosen, logAccuracy) > task.maxWeights()),
                logAccuracy);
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
    private static double weights(List<Long> terms, double logAccuracy) {
        long[] factors = terms.stream()
                .mapToLong(term -> PackedDegrees.without(term, 0))
                .distinct()
                .toArray();
        long alongFirst = terms.stream()
                .map(term -> PackedDegrees.along(term, 0))
                .distinct()
                .count();
        long squares = Math.max(0, alongFirst + factors.length + Math.min(alongFirst, factors.length) - 4);
        return squares * (WEIGHTS_PER_SQUARE + WEIGHTS_PER_FOLD * logAccuracy) + terms.size();
    }

    private double forecastWeights() {
        double progress = 1 - Math.log(Math.max(1, result.excess())) / logAccuracy;
        return weights(result.terms(), logAccuracy) / Math.max(1e-3, progress);
    }

    private boolean mayBeAffordable() {
        return Math.min(forecastWeights(), FARTHEST_FORECAST * weights(result.terms(), logAccuracy))
                <= HOPELESS * task.maxWeights();
    }

    /** Extends the fall in error since an earlier heat. It is steady in the degree, the d-th root of the terms. */
    private double termsNeeded(SparsePolynomialFit earlier) {
        double fall = Math.log(earlier.result.excess() / result.excess());
        double degree = degree() + (degree() - earlier.degree()) * Math.log(result.excess()) / fall;
        return fall > 0 ? Math.pow(degree, task.manifold().dimension()) : Double.POSITIVE_INFINITY;
    }

    private double degree() {
        return Math.pow(result.terms().size(), 1.0 / task.manifold().dimension());
    }
}
