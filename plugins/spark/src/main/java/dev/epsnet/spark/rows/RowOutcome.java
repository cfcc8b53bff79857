package dev.epsnet.spark.rows;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;

/** What became of one row of a table. Faults travel as values, so that bad input fails no task. */
public sealed interface RowOutcome {
    /**
     * A row to learn from.
     *
     * @param numbers its inputs and then its targets
     * @param group a hash of its label, or 0 if the table has none
     */
    record TrainingRow(double[] numbers, long group) implements RowOutcome {
        public TrainingRow(double[] numbers, String label) {
            this(
                    numbers,
                    Hashing.murmur3_128()
                            .hashString(label, StandardCharsets.UTF_8)
                            .asLong());
        }
    }

    /** An invalid row that is left out. */
    record SkippedRow() implements RowOutcome {}

    /** A reason not to fit the table at all. */
    record TableRefusal(String message) implements RowOutcome {}
}
