package dev.epsnet.spark.fit;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.epsnet.spark.rows.RowOutcome;
import java.io.Serializable;

/**
 * The source of every random choice among rows. A hash depends on the seed and on content alone, so no choice depends
 * on partitions, on the rows' order or on a task's being run twice. Hashes are uniform, and not negative.
 */
record RowHashes(long seed) implements Serializable {
    /** About that fraction of all hashes are at most this. */
    static long limit(double fraction) {
        return (long) (fraction * Long.MAX_VALUE);
    }

    long of(RowOutcome.TrainingRow row) {
        return of(row.numbers(), row.group());
    }

    long of(double[] numbers, long salt) {
        Hasher hasher = start().putLong(salt);
        for (double number : numbers) {
            hasher.putDouble(number);
        }
        return finish(hasher);
    }

    long of(long first, long second) {
        return finish(start().putLong(first).putLong(second));
    }

    private Hasher start() {
        return Hashing.murmur3_128().newHasher().putLong(seed);
    }

    private static long finish(Hasher hasher) {
        return hasher.hash().asLong() >>> 1;
    }
}
