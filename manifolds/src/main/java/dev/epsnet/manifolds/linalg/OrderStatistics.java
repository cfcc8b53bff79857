package dev.epsnet.manifolds.linalg;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.KthSelector;

/** Order statistics and random orders. */
public final class OrderStatistics {
    private OrderStatistics() {}

    /** The value with that many below it. */
    public static double smallest(double[] values, int rank) {
        return new KthSelector().select(values.clone(), null, rank);
    }

    /** The value with about that fraction below it. */
    public static double quantile(double[] values, double fraction) {
        return smallest(values, Math.min(values.length - 1, (int) (fraction * values.length)));
    }

    /** The index of the first smallest value. */
    public static int least(double[] values) {
        int index = 0;
        double least = values[0];
        for (int i = 1; i < values.length; i++) {
            if (values[i] < least) {
                least = values[i];
                index = i;
            }
        }
        return index;
    }

    /** The indices of the smallest values, up to that many, smallest first. Of equal values the earlier comes first. */
    public static int[] lowest(double[] values, int count) {
        int[] lowest = new int[Math.min(count, values.length)];
        int last = lowest.length - 1;
        for (int i = 0; i < values.length; i++) {
            if (i <= last || values[i] < values[lowest[last]]) {
                int place = Math.min(i, last);
                for (; place > 0 && values[i] < values[lowest[place - 1]]; place--) {
                    lowest[place] = lowest[place - 1];
                }
                lowest[place] = i;
            }
        }
        return lowest;
    }

    /** Up to {@code count} numbers below {@code bound}, evenly spread and ascending. */
    public static int[] spread(int count, int bound) {
        int taken = Math.min(count, bound);
        return IntStream.range(0, taken)
                .map(i -> (int) ((long) i * bound / taken))
                .toArray();
    }

    /** Up to {@code count} different numbers below {@code bound}, in random order. */
    public static int[] drawn(int count, int bound, SplittableRandom random) {
        int[] pool = IntStream.range(0, bound).toArray();
        int[] drawn = new int[Math.min(count, bound)];
        for (int i = 0; i < drawn.length; i++) {
            int place = random.nextInt(i, bound);
            drawn[i] = pool[place];
            pool[place] = pool[i];
        }
        return drawn;
    }
}
