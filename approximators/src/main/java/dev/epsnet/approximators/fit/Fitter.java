package dev.epsnet.approximators.fit;

import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Fits every target of some data, and judges the result on held-out rows. */
public final class Fitter {
    /** Fitting again is not worth its cost if at most this fraction of the rows was held out. */
    private static final double FEW_HELD = 0.03;

    private final Source data;
    private final Optional<LocalSource> validation;
    private final long seed;
    private final Workers workers;
    private final Progress progress;

    public Fitter(Source data, FitOptions options, Workers workers, Progress progress) {
        require(!data.outputs().isEmpty(), "The data has no target to fit.");
        this.data = data;
        this.validation = options.validation().map(rows -> new LocalSource(rows, "The validation data", workers));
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
        return Arrays.stream(new Columns(corners).deviations()).anyMatch(deviation -> deviation > 0);
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new BadInputException(complaint);
        }
    }

    /** A model for each target, and what is known of their errors. */
    public record Result(List<Regression> regressions, Training training) {}

    /** Fits within about that many weights, or else within the limit on stored numbers. */
    public Result fit(OptionalDouble weights) {
        List<String> targets = data.outputs();
        Learner learner =
                new Learner(weights.orElse(Budget.NUMBERS) / targets.size(), weights.isPresent(), seed, workers);
        List<Learner.Learned> learned = new ArrayList<>();
        int heldGroups = 0;
        boolean refits = false;
        for (String target : targets) {
            Table all = data.table(target);
            List<Fold> folds = validation
                    .map(held -> List.of(new Fold(all, held.table(target))))
                    .orElseGet(() -> data.folds(target, seed));
            heldGroups = Rows.distinct(Fold.allHeld(folds).groups);
            refits = all.size() - folds.get(0).training().size() > FEW_HELD * all.size();
            int done = learned.size();
            learned.add(learner.learn(
                    folds,
                    refits ? Optional.of(all) : Optional.empty(),
                    fraction -> progress.report("fitting", (done + fraction) / targets.size())));
        }
        return new Result(
                learned.stream().map(Learner.Learned::regression).toList(),
                new Training(
                        data.rows(),
                        data.groups(),
                        heldGroups,
                        refits,
                        learned.stream().map(Learner.Learned::score).toList()));
    }
}
