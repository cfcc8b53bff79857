package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.OrderStatistics;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Rows to fit, and other rows on which to measure that fit's error. */
public record ValidationFold(FitTable training, LabelledRows held) {
    /** A fold whose rows are all at hand. */
    record FoldSample(LabelledRows training, LabelledRows held) {}

    /** With up to that many of its training rows. */
    FoldSample sample(int most) {
        return new FoldSample(training.sample(most), held);
    }

    /** Splits rows of at least two groups at random. No group is split, and none is held out twice. */
    static List<ValidationFold> split(LabelledRows rows, long seed) {
        int[] groups = Arrays.stream(rows.groups()).distinct().sorted().toArray();
        int[] turns = OrderStatistics.drawn(groups.length, groups.length, new SplittableRandom(seed));
        FoldAssignment assignment = new FoldAssignment(rows.size(), groups.length);
        int[] foldOf = Arrays.stream(rows.groups())
                .map(group -> assignment.fold(turns[Arrays.binarySearch(groups, group)]))
                .toArray();
        return IntStream.range(0, assignment.folds())
                .mapToObj(fold -> new ValidationFold(
                        rows.at(IntStream.range(0, rows.size())
                                .filter(row -> foldOf[row] != fold)
                                .toArray()),
                        rows.at(IntStream.range(0, rows.size())
                                .filter(row -> foldOf[row] == fold)
                                .toArray())))
                .toList();
    }

    /** The held-out rows of all the folds, in order. */
    static LabelledRows allHeld(List<ValidationFold> folds) {
        return LabelledRows.joined(folds.stream().map(ValidationFold::held).toList());
    }
}
