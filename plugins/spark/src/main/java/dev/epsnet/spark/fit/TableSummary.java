package dev.epsnet.spark.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.BoundingBox;
import dev.epsnet.spark.rows.RowOutcome;
import dev.epsnet.spark.rows.TrainingTable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one pass tells of a table: its size, its ranges, its faults, and a few rows that show where the rest lie. */
final class TableSummary implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int MOST_LANDMARKS = 4096;
    private static final int MOST_LANDMARK_NUMBERS = 1 << 20;

    private final int inputs;
    private final BoundingBox box;

    /** The inputs of the rows with the lowest hashes. */
    private final TreeMap<Long, double[]> landmarks = new TreeMap<>();

    private long rows;
    private long skipped;
    private @Nullable String refusal;

    private TableSummary(int inputs, int outputs) {
        this.inputs = inputs;
        this.box = new BoundingBox(inputs + outputs);
    }

    /** Reads the table, and refuses it if it has any fault that may not be skipped. */
    static TableSummary of(TrainingTable table, RowHashes hashes) {
        // The parts are merged on the executors, so the driver receives one however many partitions there are.
        TableSummary summary = table.entries()
                .treeAggregate(
                        new TableSummary(table.inputs().size(), table.outputs().size()),
                        (part, entry) -> part.add(entry, hashes),
                        TableSummary::add,
                        2,
                        true);
        if (summary.refusal != null) {
            throw new BadInputException(summary.refusal);
        }
        if (summary.rows > 0) {
            summary.requireModerate(Stream.concat(table.inputs().stream(), table.outputs().stream())
                    .toList());
        }
        return summary;
    }

    private void requireModerate(List<String> columns) {
        List<Interval> ranges = box.ranges();
        for (int column = 0; column < columns.size(); column++) {
            if (ranges.get(column).magnitude() > Dataset.LARGEST) {
                throw new OutOfReachException(Wording.quote(columns.get(column)) + " has a value of size "
                        + Wording.number(ranges.get(column).magnitude()) + ". Values must be of size at most "
                        + Wording.number(Dataset.LARGEST) + ".");
            }
        }
    }

    private TableSummary add(RowOutcome entry, RowHashes hashes) {
        if (entry instanceof RowOutcome.TrainingRow row) {
            rows++;
            box.include(row.numbers());
            offer(hashes.of(row), row.numbers());
        } else if (entry instanceof RowOutcome.TableRefusal fault) {
            refuse(fault.message());
        } else {
            skipped++;
        }
        return this;
    }

    private TableSummary add(TableSummary other) {
        rows += other.rows;
        skipped += other.skipped;
        box.include(other.box);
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
        return box.ranges().subList(0, inputs);
    }

    double[][] landmarks() {
        return landmarks.values().toArray(double[][]::new);
    }
}
