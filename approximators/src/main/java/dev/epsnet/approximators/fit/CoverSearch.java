package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.hipparchus.util.MathArrays;

/** Fits covers of several shapes in every fold, going on in whichever direction the held-out error falls. */
final class CoverSearch {
    /** The rows and the products of a chart, on each rung of a ladder. */
    private static final int[] ROWS = {12, 30, 85, 256, 768, 2300, 7000};

    private static final int[] PRODUCTS = {16, 40, 80, 200, 500, 600, 600};
    private static final int FIRST_RUNG = 3;
    private static final double THICK_OVERLAP = 10;

    /** Tuning each chart takes several solves, which with more products than this costs more than it gains. */
    private static final int MOST_TUNED_PRODUCTS = 200;

    /** A direction is followed for as long as each step lowers the error by this factor. */
    private static final double LEAST_GAIN = 0.975;

    /** Charts follow their own gradients unless that raises the error by this factor. */
    private static final double CLEAR_LOSS = 1.2;

    private final List<Fold> folds;
    private final Budget budget;
    private final int allRows;
    private final long seed;
    private final Workers workers;
    private final Map<Shape, Trial> trials = new LinkedHashMap<>();

    /**
     * Takes folds in their metrics' coordinates.
     *
     * @param allRows how many rows the final covers will be fitted to
     */
    CoverSearch(List<Fold> folds, Budget budget, int allRows, long seed, Workers workers) {
        this.folds = folds;
        this.budget = budget;
        this.allRows = allRows;
        this.seed = seed;
        this.workers = workers;
    }

    /** A shape's cover in the first fold, its part of the budget, and its error at each held-out row of all folds. */
    record Trial(Cover cover, long seed, double cost, double[] misses) {
        /** A cover of the same shape for other rows. */
        Cover anew(Table rows, Workers workers) {
            return Cover.fit(rows, cover.plan().shape, cover.plan().penalty, seed, workers);
        }

        /** Whether its squared errors exceed the other's, row by row, by more than one standard error. */
        boolean isSurelyWorseThan(Trial other) {
            double[] excess = MathArrays.ebeSubtract(
                    MathArrays.ebeMultiply(misses, misses), MathArrays.ebeMultiply(other.misses, other.misses));
            return Arrays.stream(excess).sum() > MathArrays.safeNorm(excess);
        }

        double error() {
            return MathArrays.safeNorm(misses) / Math.sqrt(misses.length);
        }
    }

    List<Trial> run() {
        trial(Shape.LINEAR);
        double plain = trial(rung(FIRST_RUNG, false)).error();
        boolean followsSlopes = trial(rung(FIRST_RUNG, true)).error() < CLEAR_LOSS * plain;
        IntFunction<Trial> on = rung -> trial(rung(rung, followsSlopes));
        int best = FIRST_RUNG;
        // Small charts are cheap, so the search goes down until it surely loses, but up only while it clearly gains.
        for (int next = best - 1; next >= 0 && !on.apply(next).isSurelyWorseThan(on.apply(best)); next--) {
            best = on.apply(next).error() < on.apply(best).error() ? next : best;
        }
        while (best >= FIRST_RUNG
                && best + 1 < ROWS.length
                && on.apply(best).error() < LEAST_GAIN * on.apply(best - 1).error()
                && LEAST_GAIN * on.apply(best + 1).error() < on.apply(best).error()) {
            best++;
        }
        // If mixing covers helps, their errors are partly chance, and a thicker cover will average more of it away.
        if (budget.rank() <= Metric.FEW_COORDINATES
                || mixture(List.copyOf(trials.values())).error
                        < LEAST_GAIN * on.apply(best).error()) {
            trial(new Shape(
                    ROWS[best], THICK_OVERLAP, PRODUCTS[best], followsSlopes, PRODUCTS[best] <= MOST_TUNED_PRODUCTS));
        }
        return List.copyOf(trials.values());
    }

    static Mixture mixture(List<Trial> trials) {
        return Mixture.best(misses(trials), costs(trials));
    }

    static double[][] misses(List<Trial> trials) {
        return trials.stream().map(Trial::misses).toArray(double[][]::new);
    }

    static double[] costs(List<Trial> trials) {
        return trials.stream().mapToDouble(Trial::cost).toArray();
    }

    private static Shape rung(int rung, boolean followsSlopes) {
        return new Shape(ROWS[rung], Shape.USUAL_OVERLAP, PRODUCTS[rung], followsSlopes, false);
    }

    private Trial trial(Shape wanted) {
        Shape shape = budget.allowed(wanted, allRows);
        long own = seed + 1 + trials.size();
        Penalty start = trials.values().stream()
                .filter(trial -> trial.cover.plan().shape.products() > 0)
                .min(Comparator.comparingDouble(Trial::error))
                .map(best -> best.cover.plan().penalty)
                .orElse(Penalty.USUAL);
        return trials.computeIfAbsent(shape, unseen -> {
            List<Trial> each = workers.map(folds, fold -> {
                Cover cover = Cover.fit(fold.training(), shape, start, own, workers);
                double[] misses = MathArrays.ebeSubtract(cover.values(fold.held().points, workers), fold.held().values);
                return new Trial(cover, own, budget.cost(shape, allRows), misses);
            });
            Trial first = each.get(0);
            return new Trial(first.cover, own, first.cost, MathArrays.concatenate(misses(each)));
        });
    }
}
