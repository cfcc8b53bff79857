package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Rows to fit, and other rows by which to judge that fit. */
public record Fold(Table training, Rows held) {
    /** A fold whose rows are all at hand. */
    record Sample(Rows training, Rows held) {}

    /** With up to that many of its training rows. */
    Sample sample(int most) {
        return new Sample(training.sample(most), held);
    }

    /** Splits rows of at least two groups at random. No group is split, and none is held out twice. */
    static List<Fold> split(Rows rows, long seed) {
        int[] groups = Arrays.stream(rows.groups).distinct().sorted().toArray();
        int[] turns = Ranks.drawn(groups.length, groups.length, new SplittableRandom(seed));
        Rota rota = new Rota(rows.size(), groups.length);
        int[] foldOf = Arrays.stream(rows.groups)
                .map(group -> rota.fold(turns[Arrays.binarySearch(groups, group)]))
                .toArray();
        return IntStream.range(0, rota.folds())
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
