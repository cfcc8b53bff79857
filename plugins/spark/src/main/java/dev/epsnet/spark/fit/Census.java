package dev.epsnet.spark.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.approximators.fit.Extent;
import dev.epsnet.spark.rows.Entry;
import dev.epsnet.spark.rows.Examples;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one pass tells of a table: its size, its ranges, its faults, and a few rows that show where the rest lie. */
final class Census implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int MOST_LANDMARKS = 4096;
    private static final int MOST_LANDMARK_NUMBERS = 1 << 20;

    private final int inputs;
    private final Extent extent;

    /** The inputs of the rows with the lowest hashes. */
    private final TreeMap<Long, double[]> landmarks = new TreeMap<>();

    private long rows;
    private long skipped;
    private @Nullable String refusal;

    private Census(int inputs, int outputs) {
        this.inputs = inputs;
        this.extent = new Extent(inputs + outputs);
    }

    /** Reads the table, and refuses it if it has any fault that may not be skipped. */
    static Census of(Examples table, Hashes hashes) {
        // The parts are merged on the executors, so the driver receives one however many partitions there are.
        Census census = table.entries()
                .treeAggregate(
                        new Census(table.inputs().size(), table.outputs().size()),
                        (part, entry) -> part.add(entry, hashes),
                        Census::add,
                        2,
                        true);
        if (census.refusal != null) {
            throw new BadInputException(census.refusal);
        }
        if (census.rows > 0) {
            census.requireModerate(Stream.concat(table.inputs().stream(), table.outputs().stream())
                    .toList());
        }
        return census;
    }

    private void requireModerate(List<String> columns) {
        List<Interval> ranges = extent.ranges();
        for (int column = 0; column < columns.size(); column++) {
            if (ranges.get(column).magnitude() > Dataset.LARGEST) {
                throw new OutOfReachException(Wording.quote(columns.get(column)) + " has a value of size "
                        + Wording.number(ranges.get(column).magnitude()) + ". Values must be of size at most "
                        + Wording.number(Dataset.LARGEST) + ".");
            }
        }
    }

    private Census add(Entry entry, Hashes hashes) {
        if (entry instanceof Entry.Example row) {
            rows++;
            extent.include(row.numbers());
            offer(hashes.of(row), row.numbers());
        } else if (entry instanceof Entry.Refusal fault) {
            refuse(fault.message());
        } else {
            skipped++;
        }
        return this;
    }

    private Census add(Census other) {
        rows += other.rows;
        skipped += other.skipped;
        extent.include(other.extent);
        for (Map.Entry<Long, double[]> landmark : other.landmarks.entrySet()) {
            offer(landmark.getKey(), landmark.getValue());
        }
        if (other.refusal != null) {
            refuse(other.refusal);
        }
        return this;
    }

    private void offer(long hash, double[] numbers) {
        int most = Math.max(1, Math.min(MOST_LANDMARKS, MOST_LANDMARK_NUMBERS / inputs));
        if (landmarks.size() < most || hash < landmarks.lastKey()) {
            landmarks.put(hash, Arrays.copyOf(numbers, inputs));
            if (landmarks.size() > most) {
                landmarks.pollLastEntry();
            }
        }
    }

    /** The first in the alphabet is kept, so that the same table always gets the same message. */
    private void refuse(String message) {
        refusal = refusal == null || message.compareTo(refusal) < 0 ? message : refusal;
    }

    /** How many rows can be learned from. */
    long rows() {
        return rows;
    }

    long skipped() {
        return skipped;
    }

    List<Interval> inputRanges() {
        return extent.ranges().subList(0, inputs);
    }

    double[][] landmarks() {
        return landmarks.values().toArray(double[][]::new);
    }
}
