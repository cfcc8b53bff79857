package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Rows to fit, and other rows by which to judge that fit. */
public record Fold(Rows training, Rows held) {
    /** A fold holds out at most one group in this many. */
    private static final int PARTS = 6;

    /** Folds are added until about this many rows and groups have been held out, or all have. */
    private static final int ENOUGH_ROWS = 2000;

    private static final int ENOUGH_GROUPS = 40;

    /** A large table can spare one row in this many, up to a limit. */
    private static final int ROWS_PER_SPARE = 40;

    private static final int MOST_SPARED = 5000;

    /** Splits rows of at least two groups at random. No group is split, and none is held out twice. */
    public static List<Fold> split(Rows rows, long seed) {
        int[] groups = Arrays.stream(rows.groups).distinct().sorted().toArray();
        int[] turns = Ranks.drawn(groups.length, groups.length, new SplittableRandom(seed));
        double wantedRows = Math.max(ENOUGH_ROWS, Math.min(MOST_SPARED, rows.size() / ROWS_PER_SPARE));
        double wanted = Math.max(ENOUGH_GROUPS, wantedRows * groups.length / rows.size());
        double perFold = Math.max(1, Math.min(wanted, (double) groups.length / PARTS));
        int[] foldOf = Arrays.stream(rows.groups)
                .map(group -> (int) (turns[Arrays.binarySearch(groups, group)] / perFold))
                .toArray();
        return IntStream.range(0, (int) Math.round(Math.min(wanted, groups.length) / perFold))
                .mapToObj(fold -> new Fold(
                        rows.at(IntStream.range(0, rows.size())
                                .filter(row -> foldOf[row] != fold)
                                .toArray()),
                        rows.at(IntStream.range(0, rows.size())
                                .filter(row -> foldOf[row] == fold)
                                .toArray())))
                .toList();
    }

    /** The held-out rows of all the folds, in order. */
    static Rows allHeld(List<Fold> folds) {
        return Rows.joined(folds.stream().map(Fold::held).toList());
    }
}
