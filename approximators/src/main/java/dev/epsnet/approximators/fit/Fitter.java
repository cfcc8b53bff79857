package dev.epsnet.approximators.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Columns;
import dev.epsnet.manifolds.cloud.Duplicates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Fits every target of a data set that is in memory, and judges the result on held-out rows. */
public final class Fitter {
    /** A certificate's probability needs about this many held-out rows. */
    private static final int LEAST_ROWS = 10;

    /** With fewer distinct inputs than this, a new row is likelier to repeat one than not, so rows count singly. */
    private static final int LEAST_REPLICATE_GROUPS = 10;

    /** Fitting again is not worth its cost if at most this fraction of the rows was held out. */
    private static final double FEW_HELD = 0.03;

    private final Dataset data;
    private final FitOptions options;
    private final Workers workers;
    private final Progress progress;
    private final int[] groups;

    public Fitter(Dataset data, FitOptions options, Workers workers, Progress progress) {
        require(!data.outputs().isEmpty(), "The data has no target to fit.");
        requireRows(data, "The data");
        options.validation().ifPresent(validation -> {
            requireRows(validation, "The validation data");
            require(
                    validation.inputs().equals(data.inputs()),
                    "The validation data must have the same inputs, in the same order.");
            data.outputs().forEach(validation::values);
        });
        require(
                Arrays.stream(new Columns(data.points()).deviations()).anyMatch(deviation -> deviation > 0),
                "Every input has the same value in all rows, so there is nothing to learn from.");
        this.data = data;
        this.options = options;
        this.workers = workers;
        this.progress = progress;
        this.groups = groups(data);
        require(
                options.validation().isPresent() || count(groups) > 1,
                "All rows are in one group, so none can be held out.");
    }

    private static void requireRows(Dataset rows, String subject) {
        require(
                rows.rows() >= LEAST_ROWS,
                subject + " has " + Wording.count(rows.rows(), "row", "rows") + ", but a fit needs at least "
                        + LEAST_ROWS + ".");
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new BadInputException(complaint);
        }
    }

    private int[] groups(Dataset rows) {
        return rows.groups().orElseGet(() -> {
            int[] replicates = Duplicates.near(rows.points(), workers);
            return count(replicates) >= LEAST_REPLICATE_GROUPS
                    ? replicates
                    : IntStream.range(0, rows.rows()).toArray();
        });
    }

    private static int count(int[] groups) {
        return (int) Arrays.stream(groups).distinct().count();
    }

    /** A model for each target, and what is known of their errors. */
    public record Result(List<Regression> regressions, Training training) {}

    /** Fits within about that many weights, or else within the limit on stored numbers. */
    public Result fit(OptionalDouble weights) {
        List<String> targets = data.outputs();
        Learner learner = new Learner(
                weights.orElse(Budget.NUMBERS) / targets.size(), weights.isPresent(), options.seed(), workers);
        Optional<int[]> validationGroups = options.validation().map(this::groups);
        List<Learner.Learned> learned = new ArrayList<>();
        int heldGroups = 0;
        boolean refits = false;
        for (String target : targets) {
            Rows rows = new Rows(data.points(), data.values(target), groups);
            List<Fold> folds = options.validation()
                    .map(held -> List.of(new Fold(
                            rows, new Rows(held.points(), held.values(target), validationGroups.orElseThrow()))))
                    .orElseGet(() -> Fold.split(rows, options.seed()));
            heldGroups = count(Fold.allHeld(folds).groups);
            refits = options.validation().isEmpty() && folds.get(0).held().size() > FEW_HELD * rows.size();
            int done = learned.size();
            learned.add(learner.learn(
                    folds,
                    refits ? Optional.of(rows) : Optional.empty(),
                    fraction -> progress.report("fitting", (done + fraction) / targets.size())));
        }
        return new Result(
                learned.stream().map(Learner.Learned::regression).toList(),
                new Training(
                        data.rows(),
                        count(groups),
                        heldGroups,
                        refits,
                        learned.stream().map(Learner.Learned::score).toList()));
    }
}
