package dev.epsnet.fit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.DataVicinity;
import java.util.List;

/** The data of a fit, wherever it lies: rows in groups, with a value in each for every target. */
public interface FitSource {
    /** With fewer distinct inputs than this, a new row is likelier to repeat one than not, so rows count singly. */
    int LEAST_REPLICATE_GROUPS = 10;

    List<String> inputs();

    /** The names of the targets. */
    List<String> outputs();

    int rows();

    int groups();

    /** Where each input lies. */
    List<Interval> ranges();

    DataVicinity vicinity();

    /** All the rows, with one target's values. */
    FitTable table(String target);

    /** The same rows, split as a {@link FoldAssignment} says. */
    List<ValidationFold> folds(String target, long seed);
}
