package dev.epsnet.constructions.compact.localfit;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Picks a few of many items. */
public final class Subsampling {

    /** How many parts are tried. Round: it matters about as much as the seed. */
    private static final int TRIAL_PARTS = 5;

    private Subsampling() {}

    /** The numbers of a few of that many parts, whose trial fits stand for all. */
    public static List<Integer> trialParts(int parts) {
        return thinned(IntStream.range(0, parts).boxed().toList(), TRIAL_PARTS);
    }

    /** At most that many of the items, taken at steps that do not fall in with any pattern in their order. */
    public static <T> List<T> thinned(List<T> items, int count) {
        if (items.size() <= count) {
            return items;
        }
        SplittableRandom random = new SplittableRandom(0);
        return IntStream.range(0, count)
                .mapToObj(i -> items.get((int) ((i + random.nextDouble()) * items.size() / count)))
                .toList();
    }
}
