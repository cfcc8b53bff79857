package dev.epsnet.fit;

import dev.epsnet.api.Training;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Learns one target: chooses a metric and covers by held-out rows, and may then fit them again to all rows.
 *
 * @param amount how many numbers the model may store or, if it {@code countsWeights}, about how many weights it may have
 */
record TargetLearner(double amount, boolean countsWeights, long seed, Workers workers) {
    /** The network departs from the exact polynomials by at most about this part of the held-out error. */
    private static final double PRECISION = 0.02;

    /** Errors under this part of the target's spread come from rounding, and differ from one fit to the next. */
    private static final double ROUNDING = 3e-10;

    /** A model, and the held-out errors of the folds' models, from which it was chosen. */
    record LearnedTarget(TargetRegression regression, Training.Score score) {}

    /**
     * Learns from the folds.
     *
     * @param all the rows to fit in the end; without them, the first fold's model is kept
     */
    LearnedTarget learn(List<ValidationFold> folds, Optional<FitTable> all, DoubleConsumer progress) {
        int inputs = folds.get(0).held().points()[0].length;
        MetricSearch.MetricTrial metrics =
                new MetricSearch(folds, seed, workers).best(SizeBudget.maxRank(amount, inputs));
        BaselineErrors baselines = new BaselineErrors(folds, metrics.steps().scaling(), workers);
        progress.accept(0.3);
        LearnedMetric first = metrics.metrics().get(0);
        SizeBudget budget = new SizeBudget(amount - (double) first.rank() * inputs, countsWeights, first.rank());
        // With one fold, what it chose is kept. With several the groups are few, and all is learned anew.
        Optional<FitTable> anew = all.filter(rows -> folds.size() > 1);
        List<ValidationFold> inMetrics = inMetrics(folds, metrics.metrics());
        List<CoverSearch.CoverTrial> trials = new CoverSearch(
                        inMetrics, budget, anew.orElse(folds.get(0).training()).size(), seed, workers)
                .run();
        inMetrics.forEach(fold -> fold.training().release());
        progress.accept(0.8);
        CoverMixture mixture = CoverSearch.mixture(trials);
        LearnedMetric metric =
                anew.map(rows -> metrics.steps().learn(rows, seed, workers)).orElse(first);
        Optional<FitTable> placed = all.map(rows -> rows.in(metric, workers));
        List<ChartCover> covers = workers.map(
                Arrays.stream(mixture.used()).mapToObj(trials::get).toList(),
                trial -> placed.map(rows -> anew.isPresent()
                                ? trial.anew(rows, workers)
                                : trial.cover().refitted(rows, workers))
                        .orElse(trial.cover()));
        placed.ifPresent(FitTable::release);
        double[] misses = Arrays.stream(CoverMixture.unseenMisses(
                        CoverSearch.misses(trials),
                        CoverSearch.costs(trials),
                        ValidationFold.allHeld(folds).groups()))
                .map(Math::abs)
                .toArray();
        double error = Vectors.rootMeanSquare(misses);
        double tolerance = PRECISION * Math.min(error, OrderStatistics.quantile(misses, Training.PROBABILITY));
        double allowance = tolerance + ROUNDING * baselines.constant;
        return new LearnedTarget(
                new TargetRegression(
                        metric,
                        covers,
                        Arrays.stream(Vectors.at(mixture.weights(), mixture.used()))
                                .boxed()
                                .toList(),
                        tolerance),
                new Training.Score(
                        error,
                        baselines.linear,
                        baselines.neighbours,
                        baselines.constant,
                        Arrays.stream(misses).mapToObj(miss -> miss + allowance).toList()));
    }

    private List<ValidationFold> inMetrics(List<ValidationFold> folds, List<LearnedMetric> metrics) {
        return workers.map(
                IntStream.range(0, folds.size()).boxed().toList(),
                fold -> new ValidationFold(
                        folds.get(fold).training().in(metrics.get(fold), workers),
                        folds.get(fold).held().in(metrics.get(fold), workers)));
    }
}
