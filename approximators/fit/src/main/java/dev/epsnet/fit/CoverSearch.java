package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.hipparchus.util.MathArrays;

/** Fits covers of several shapes in every fold, going on in whichever direction the held-out error falls. */
final class CoverSearch {
    /** The sizes of chart that are tried, smallest first: their rows, and their products. */
    private static final int[] ROWS = {12, 30, 85, 256, 768, 2300, 7000};

    private static final int[] PRODUCTS = {16, 40, 80, 200, 500, 600, 600};
    private static final int FIRST_SIZE = 3;
    private static final double THICK_OVERLAP = 10;

    /** Tuning each chart takes several solves, which with more products than this costs more than it gains. */
    private static final int MOST_TUNED_PRODUCTS = 200;

    /** A direction is followed for as long as each step lowers the error by this factor. */
    private static final double LEAST_GAIN = 0.975;

    /** Charts follow their own gradients unless that raises the error by this factor. */
    private static final double CLEAR_LOSS = 1.2;

    private final List<ValidationFold> folds;
    private final SizeBudget budget;
    private final int allRows;
    private final long seed;
    private final Workers workers;
    private final Map<CoverSettings, CoverTrial> trials = new LinkedHashMap<>();

    /**
     * Takes folds in their metrics' coordinates.
     *
     * @param allRows how many rows the final covers will be fitted to
     */
    CoverSearch(List<ValidationFold> folds, SizeBudget budget, int allRows, long seed, Workers workers) {
        this.folds = folds;
        this.budget = budget;
        this.allRows = allRows;
        this.seed = seed;
        this.workers = workers;
    }

    /** A shape's cover in the first fold, its part of the budget, and its error at each held-out row of all folds. */
    record CoverTrial(ChartCover cover, long seed, double cost, double[] misses) {
        /** A cover of the same shape for other rows. */
        ChartCover anew(FitTable rows, Workers workers) {
            return ChartCover.fit(rows, cover.plan().settings(), cover.plan().penalty(), seed, workers);
        }

        /** Whether its squared errors exceed the other's, row by row, by more than one standard error. */
        boolean isSurelyWorseThan(CoverTrial other) {
            double[] excess = MathArrays.ebeSubtract(
                    MathArrays.ebeMultiply(misses, misses), MathArrays.ebeMultiply(other.misses, other.misses));
            return Arrays.stream(excess).sum() > MathArrays.safeNorm(excess);
        }

        double error() {
            return Vectors.rootMeanSquare(misses);
        }
    }

    List<CoverTrial> run() {
        trial(CoverSettings.LINEAR);
        double plain = trial(ofSize(FIRST_SIZE, false)).error();
        boolean followsSlopes = trial(ofSize(FIRST_SIZE, true)).error() < CLEAR_LOSS * plain;
        IntFunction<CoverTrial> on = size -> trial(ofSize(size, followsSlopes));
        int best = FIRST_SIZE;
        // Small charts are cheap, so the search goes down until it surely loses, but up only while it clearly gains.
        for (int next = best - 1; next >= 0 && !on.apply(next).isSurelyWorseThan(on.apply(best)); next--) {
            best = on.apply(next).error() < on.apply(best).error() ? next : best;
        }
        while (best >= FIRST_SIZE
                && best + 1 < ROWS.length
                && on.apply(best).error() < LEAST_GAIN * on.apply(best - 1).error()
                && LEAST_GAIN * on.apply(best + 1).error() < on.apply(best).error()) {
            best++;
        }
        // If mixing covers helps, their errors are partly chance, and a thicker cover will average more of it away.
        if (budget.rank() <= LearnedMetric.FEW_COORDINATES
                || mixture(List.copyOf(trials.values())).error()
                        < LEAST_GAIN * on.apply(best).error()) {
            trial(new CoverSettings(
                    ROWS[best], THICK_OVERLAP, PRODUCTS[best], followsSlopes, PRODUCTS[best] <= MOST_TUNED_PRODUCTS));
        }
        return List.copyOf(trials.values());
    }

    static CoverMixture mixture(List<CoverTrial> trials) {
        return CoverMixture.best(misses(trials), costs(trials));
    }

    static double[][] misses(List<CoverTrial> trials) {
        return trials.stream().map(CoverTrial::misses).toArray(double[][]::new);
    }

    static double[] costs(List<CoverTrial> trials) {
        return trials.stream().mapToDouble(CoverTrial::cost).toArray();
    }

    private static CoverSettings ofSize(int size, boolean followsSlopes) {
        return new CoverSettings(ROWS[size], CoverSettings.USUAL_OVERLAP, PRODUCTS[size], followsSlopes, false);
    }

    private CoverTrial trial(CoverSettings wanted) {
        CoverSettings settings = budget.allowed(wanted, allRows);
        long own = seed + 1 + trials.size();
        RidgePenalty start = trials.values().stream()
                .filter(trial -> trial.cover.plan().settings().products() > 0)
                .min(Comparator.comparingDouble(CoverTrial::error))
                .map(best -> best.cover.plan().penalty())
                .orElse(RidgePenalty.USUAL);
        return trials.computeIfAbsent(settings, unseen -> {
            List<CoverTrial> each = workers.map(folds, fold -> {
                ChartCover cover = ChartCover.fit(fold.training(), settings, start, own, workers);
                double[] misses = MathArrays.ebeSubtract(
                        cover.values(fold.held().points(), workers), fold.held().values());
                return new CoverTrial(cover, own, budget.cost(settings, allRows), misses);
            });
            CoverTrial first = each.get(0);
            return new CoverTrial(first.cover, own, first.cost, MathArrays.concatenate(misses(each)));
        });
    }
}
