package dev.epsnet.spark.rows;

import dev.epsnet.api.Dataset;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * A table that has yet to be read.
 *
 * @param isGrouped whether the rows have labels that name their groups
 */
public record TrainingTable(List<String> inputs, List<String> outputs, boolean isGrouped, JavaRDD<RowOutcome> entries) {
    public TrainingTable {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        // The names are checked before any row is read.
        dataset(inputs, outputs, List.of());
    }

    /** The rows that can be learned from. */
    public JavaRDD<RowOutcome.TrainingRow> valid() {
        return entries.filter(entry -> entry instanceof RowOutcome.TrainingRow)
                .map(entry -> (RowOutcome.TrainingRow) entry);
    }

    /** Some of the rows, as a data set in memory. */
    public Dataset dataset(List<RowOutcome.TrainingRow> rows) {
        Dataset data = dataset(inputs, outputs, rows);
        return isGrouped
                ? data.groupedBy(
                        rows.stream().map(RowOutcome.TrainingRow::group).toList())
                : data;
    }

    private static Dataset dataset(List<String> inputs, List<String> outputs, List<RowOutcome.TrainingRow> rows) {
        Dataset data = Dataset.of(
                inputs,
                rows.stream()
                        .map(row -> Arrays.copyOf(row.numbers(), inputs.size()))
                        .toArray(double[][]::new));
        for (int output = 0; output < outputs.size(); output++) {
            int place = inputs.size() + output;
            data = data.target(
                    outputs.get(output),
                    rows.stream().mapToDouble(row -> row.numbers()[place]).toArray());
        }
        return data;
    }
}
