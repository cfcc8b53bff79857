package dev.epsnet.constructions.compact.localfit;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Picks a few of many items. */
public final class Subsampling {
    private Subsampling() {}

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
