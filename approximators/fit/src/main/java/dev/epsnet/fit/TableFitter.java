package dev.epsnet.fit;

import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.ColumnStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Fits every target of some data, and measures the error on held-out rows. */
public final class TableFitter {
    /** Fitting again is not worth its cost if at most this fraction of the rows was held out. */
    private static final double FEW_HELD = 0.03;

    private final FitSource data;
    private final Optional<LocalFitSource> validation;
    private final long seed;
    private final Workers workers;
    private final Progress progress;

    public TableFitter(FitSource data, FitOptions options, Workers workers, Progress progress) {
        require(!data.outputs().isEmpty(), "The data has no target to fit.");
        this.data = data;
        this.validation = options.validation().map(rows -> new LocalFitSource(rows, "The validation data", workers));
        this.seed = options.seed();
        this.workers = workers;
        this.progress = progress;
        validation.ifPresent(held -> {
            require(
                    held.inputs().equals(data.inputs()),
                    "The validation data must have the same inputs, in the same order.");
            data.outputs().forEach(held::table);
        });
        require(
                varies(data.ranges()),
                "Every input has the same value in all rows, so there is nothing to learn from.");
        require(validation.isPresent() || data.groups() > 1, "All rows are in one group, so none can be held out.");
    }

    private static boolean varies(List<Interval> ranges) {
        double[][] corners = {
            ranges.stream().mapToDouble(Interval::low).toArray(),
            ranges.stream().mapToDouble(Interval::high).toArray()
        };
        return Arrays.stream(new ColumnStatistics(corners).deviations()).anyMatch(deviation -> deviation > 0);
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new BadInputException(complaint);
        }
    }

    /** A model for each target, and what is known of their errors. */
    public record FitResult(List<TargetRegression> regressions, Training training) {}

    /** Fits within about that many weights, or else within the limit on stored numbers. */
    public FitResult fit(OptionalDouble weights) {
        List<String> targets = data.outputs();
        TargetLearner learner = new TargetLearner(
                weights.orElse(SizeBudget.NUMBERS) / targets.size(), weights.isPresent(), seed, workers);
        List<TargetLearner.LearnedTarget> learned = new ArrayList<>();
        int heldGroups = 0;
        boolean refits = false;
        for (String target : targets) {
            FitTable all = data.table(target);
            List<ValidationFold> folds = validation
                    .map(held -> List.of(new ValidationFold(all, held.table(target))))
                    .orElseGet(() -> data.folds(target, seed));
            heldGroups = LabelledRows.distinct(ValidationFold.allHeld(folds).groups());
            refits = all.size() - folds.get(0).training().size() > FEW_HELD * all.size();
            int done = learned.size();
            learned.add(learner.learn(
                    folds,
                    refits ? Optional.of(all) : Optional.empty(),
                    fraction -> progress.report("fitting", (done + fraction) / targets.size())));
        }
        return new FitResult(
                learned.stream().map(TargetLearner.LearnedTarget::regression).toList(),
                new Training(
                        data.rows(),
                        data.groups(),
                        heldGroups,
                        refits,
                        learned.stream().map(TargetLearner.LearnedTarget::score).toList()));
    }
}
