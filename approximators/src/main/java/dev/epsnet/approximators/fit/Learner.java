package dev.epsnet.approximators.fit;

import dev.epsnet.api.Training;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Learns one target: chooses a metric and covers by held-out rows, and may then fit them again to all rows.
 *
 * @param amount how many numbers the model may store or, if it {@code countsWeights}, about how many weights it may have
 */
record Learner(double amount, boolean countsWeights, long seed, Workers workers) {
    /** The network departs from the exact polynomials by at most about this part of the held-out error. */
    private static final double PRECISION = 0.02;

    /** Errors under this part of the target's spread come from rounding, and differ from one fit to the next. */
    private static final double ROUNDING = 3e-10;

    /** A model, and how its forerunners did on the held-out rows. */
    record Learned(Regression regression, Training.Score score) {}

    /**
     * Learns from the folds.
     *
     * @param all the rows to fit in the end; without them, the first fold's model is kept
     */
    Learned learn(List<Fold> folds, Optional<Table> all, DoubleConsumer progress) {
        int inputs = folds.get(0).held().points[0].length;
        MetricSearch.Trial metrics = new MetricSearch(folds, seed, workers).best(Budget.maxRank(amount, inputs));
        Baselines baselines = new Baselines(folds, metrics.steps().scaling(), workers);
        progress.accept(0.3);
        Metric first = metrics.metrics().get(0);
        Budget budget = new Budget(amount - (double) first.rank() * inputs, countsWeights, first.rank());
        // With one fold, what it chose is kept. With several the groups are few, and all is learned anew.
        Optional<Table> anew = all.filter(rows -> folds.size() > 1);
        List<Fold> inMetrics = inMetrics(folds, metrics.metrics());
        List<CoverSearch.Trial> trials = new CoverSearch(
                        inMetrics, budget, anew.orElse(folds.get(0).training()).size(), seed, workers)
                .run();
        inMetrics.forEach(fold -> fold.training().release());
        progress.accept(0.8);
        Mixture mixture = CoverSearch.mixture(trials);
        Metric metric =
                anew.map(rows -> metrics.steps().learn(rows, seed, workers)).orElse(first);
        Optional<Table> placed = all.map(rows -> rows.in(metric, workers));
        List<Cover> covers = workers.map(
                Arrays.stream(mixture.used()).mapToObj(trials::get).toList(),
                trial -> placed.map(rows -> anew.isPresent()
                                ? trial.anew(rows, workers)
                                : trial.cover().refitted(rows, workers))
                        .orElse(trial.cover()));
        placed.ifPresent(Table::release);
        double[] misses = Arrays.stream(Mixture.unseenMisses(
                        CoverSearch.misses(trials), CoverSearch.costs(trials), Fold.allHeld(folds).groups))
                .map(Math::abs)
                .toArray();
        double error = MathArrays.safeNorm(misses) / Math.sqrt(misses.length);
        double tolerance = PRECISION * Math.min(error, Ranks.quantile(misses, Training.PROBABILITY));
        double allowance = tolerance + ROUNDING * baselines.constant;
        return new Learned(
                new Regression(
                        metric,
                        covers,
                        Arrays.stream(Rows.at(mixture.weights, mixture.used()))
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

    private List<Fold> inMetrics(List<Fold> folds, List<Metric> metrics) {
        return workers.map(
                IntStream.range(0, folds.size()).boxed().toList(),
                fold -> new Fold(
                        folds.get(fold).training().in(metrics.get(fold), workers),
                        folds.get(fold).held().in(metrics.get(fold), workers)));
    }
}
