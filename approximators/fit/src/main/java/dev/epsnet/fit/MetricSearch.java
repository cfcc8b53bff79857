package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * Chooses how to learn the metric. Each fold learns its own, and a step is kept only if the pilots then do better on
 * the rows that they have not seen.
 */
final class MetricSearch {
    private static final int USUAL_RANK = 64;
    private static final int MAX_PASSES = 7;

    private static final double GENTLE = 0.5;
    private static final double STRONG = 1;
    private static final double STRONG_GAIN = 0.96;

    /** A step must lower the error by this factor. */
    private static final double LEAST_GAIN = 0.98;

    /** The largest misses are cut to this quantile, so that one row cannot decide. */
    private static final double TRUSTED_MISSES = 0.995;

    private final List<ValidationFold.FoldSample> folds;
    private final long seed;
    private final Workers workers;

    MetricSearch(List<ValidationFold> folds, long seed, Workers workers) {
        this.folds = folds.stream()
                .map(fold -> fold.sample(LearnedMetric.SAMPLE_ROWS))
                .toList();
        this.seed = seed;
        this.workers = workers;
    }

    /** The steps that give a metric: principal components, and a stretch with each of the powers in turn. */
    record MetricSteps(ColumnScaling scaling, int rank, List<Double> powers) {
        LearnedMetric learn(FitTable rows, long seed, Workers workers) {
            LabelledRows sample = rows.sample(LearnedMetric.SAMPLE_ROWS);
            return from(InputProjection.principal(sample, scaling, rank), sample, seed, workers);
        }

        private LearnedMetric from(InputProjection components, LabelledRows sample, long seed, Workers workers) {
            LearnedMetric metric = LearnedMetric.plain(sample, components.leading(rank), seed, workers);
            for (double power : powers) {
                metric = metric.sharpened(sample, power, workers);
            }
            return metric;
        }
    }

    /** Some steps, each fold's metric by them, and the pilots' held-out error. */
    record MetricTrial(MetricSteps steps, List<LearnedMetric> metrics, double error) {}

    /** The best trial with at most that many coordinates. */
    MetricTrial best(int maxRank) {
        int rank = Math.min(USUAL_RANK, maxRank);
        MetricTrial best =
                least(ColumnScaling.worthTrying(folds.get(0).training().points()).stream()
                        .map(scaling -> afresh(new MetricSteps(scaling, rank, List.of()))));
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            MetricTrial next = sharpened(best);
            // Once stretching has proved its worth, any further gain is taken.
            if (pass == 0 ? !isClearlyBetter(next, best) : next.error >= best.error) {
                break;
            }
            best = next;
        }
        return withBestRank(best, maxRank);
    }

    /** The rank comes last, since coordinates that look like noise in the plain metric may be the ones that matter. */
    private MetricTrial withBestRank(MetricTrial start, int maxRank) {
        MetricSteps steps = start.steps;
        int found = start.metrics.get(0).rank();
        MetricTrial best = start;
        for (int rank = USUAL_RANK / 2; rank < found && rank >= USUAL_RANK / 4; rank /= 2) {
            MetricSteps fewer = new MetricSteps(steps.scaling, rank, steps.powers);
            MetricTrial narrower = trial(
                    fewer,
                    fold -> fewer.from(
                            start.metrics.get(fold).components, folds.get(fold).training(), seed, workers));
            if (narrower.error > best.error) {
                break;
            }
            best = narrower;
        }
        if (best.steps.rank == found
                && found < Math.min(maxRank, start.metrics.get(0).projection.origin().length)
                && found == USUAL_RANK) {
            MetricTrial wider = afresh(new MetricSteps(steps.scaling, Math.min(2 * USUAL_RANK, maxRank), steps.powers));
            return isClearlyBetter(wider, best) ? wider : best;
        }
        return best;
    }

    private static boolean isClearlyBetter(MetricTrial trial, MetricTrial other) {
        return trial.error < LEAST_GAIN * other.error;
    }

    private static MetricTrial least(Stream<MetricTrial> trials) {
        return trials.min(Comparator.comparingDouble(MetricTrial::error)).orElseThrow();
    }

    private MetricTrial afresh(MetricSteps steps) {
        return trial(steps, fold -> steps.learn(folds.get(fold).training(), seed, workers));
    }

    /** A strong stretch may lose a direction for good, so it must be much the better at first, and then it stays. */
    private MetricTrial sharpened(MetricTrial from) {
        if (!from.steps.powers.isEmpty()) {
            return sharpened(from, from.steps.powers.get(0));
        }
        MetricTrial gentle = sharpened(from, GENTLE);
        MetricTrial strong = sharpened(from, STRONG);
        return strong.error < STRONG_GAIN * gentle.error ? strong : gentle;
    }

    private MetricTrial sharpened(MetricTrial from, double power) {
        List<Double> powers =
                Stream.concat(from.steps.powers.stream(), Stream.of(power)).toList();
        return trial(
                new MetricSteps(from.steps.scaling, from.steps.rank, powers),
                fold -> from.metrics.get(fold).sharpened(folds.get(fold).training(), power, workers));
    }

    private MetricTrial trial(MetricSteps steps, Function<Integer, LearnedMetric> ofFold) {
        List<Integer> numbers = IntStream.range(0, folds.size()).boxed().toList();
        List<LearnedMetric> metrics = workers.map(numbers, ofFold);
        double[] squares = numbers.stream()
                .map(fold -> MathArrays.ebeSubtract(
                        metrics.get(fold).pilotValues(folds.get(fold).held().points(), workers),
                        folds.get(fold).held().values()))
                .flatMapToDouble(Arrays::stream)
                .map(miss -> miss * miss)
                .toArray();
        double largest = OrderStatistics.quantile(squares, TRUSTED_MISSES);
        double error = Math.sqrt(Arrays.stream(squares)
                .map(square -> Math.min(square, largest))
                .average()
                .orElseThrow());
        return new MetricTrial(steps, metrics, error);
    }
}
