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

/** Learns one target: chooses a metric and covers by held-out rows, and may then fit them again to all rows. */
public record Learner(double amount, boolean countsWeights, long seed, Workers workers) {
    /** The network departs from the exact polynomials by at most this part of the held-out error. */
    private static final double PRECISION = 0.02;

    /** A model, and the error of its forerunners at each held-out row. */
    public record Learned(Regression regression, Training.Score score) {}

    /**
     * Learns from the folds.
     *
     * @param all the rows to fit in the end; without them, the first fold's model is kept
     */
    public Learned learn(List<Fold> folds, Optional<Rows> all, DoubleConsumer progress) {
        int inputs = folds.get(0).training().points[0].length;
        Baselines baselines = new Baselines(folds, workers);
        MetricSearch.Trial metrics = new MetricSearch(folds, seed, workers).best(Budget.maxRank(amount, inputs));
        progress.accept(0.3);
        int rank = metrics.metrics().get(0).projection.rank();
        Budget budget = new Budget(amount - (double) rank * inputs, countsWeights, rank);
        int rows = all.orElse(folds.get(0).training()).size();
        List<CoverSearch.Trial> trials =
                new CoverSearch(inMetrics(folds, metrics.metrics()), budget, rows, seed, workers).run();
        progress.accept(0.75);
        Mixture mixture = CoverSearch.mixture(trials);
        List<CoverSearch.Trial> used =
                Arrays.stream(mixture.used()).mapToObj(trials::get).toList();
        Metric metric = all.map(every -> metrics.steps().learn(every, seed, workers))
                .orElse(metrics.metrics().get(0));
        List<Cover> covers = all.map(every -> refitted(used, metric.apply(every, workers)))
                .orElseGet(() -> used.stream().map(CoverSearch.Trial::cover).toList());
        double[] misses =
                Mixture.unseenMisses(CoverSearch.misses(trials), CoverSearch.costs(trials), Fold.allHeld(folds).groups);
        double error = MathArrays.safeNorm(misses) / Math.sqrt(misses.length);
        double tolerance = PRECISION
                * Math.min(
                        error,
                        Ranks.quantile(Arrays.stream(misses).map(Math::abs).toArray(), Training.PROBABILITY));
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
                        Arrays.stream(misses)
                                .mapToObj(miss -> Math.abs(miss) + tolerance)
                                .toList()));
    }

    private List<Fold> inMetrics(List<Fold> folds, List<Metric> metrics) {
        return workers.map(
                IntStream.range(0, folds.size()).boxed().toList(),
                fold -> new Fold(
                        metrics.get(fold).apply(folds.get(fold).training(), workers),
                        metrics.get(fold).apply(folds.get(fold).held(), workers)));
    }

    private List<Cover> refitted(List<CoverSearch.Trial> trials, Rows rows) {
        return workers.map(
                trials,
                trial -> Cover.fit(
                        rows, trial.cover().plan().shape, trial.cover().plan().penalty, trial.seed(), workers));
    }
}
