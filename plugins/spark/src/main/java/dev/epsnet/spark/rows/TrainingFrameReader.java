package dev.epsnet.spark.rows;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;

/**
 * Reads columns of a DataFrame as examples.
 *
 * @param inputs columns of numbers, vectors or arrays
 * @param skipsInvalid whether a row with a null, a NaN, an infinity or a vector of the wrong length is left out
 * @param advice what a refusal says of how to have such rows left out
 */
public record TrainingFrameReader(
        List<String> inputs, List<String> targets, Optional<String> group, boolean skipsInvalid, String advice) {
    /** The column of just that name, in which a dot is not a step into a struct. */
    public static Column named(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    /**
     * Reads the frame.
     *
     * @param place the text that tells where a row is, which is worked out for each
     */
    public TrainingTable read(Dataset<Row> frame, Column place) {
        List<NumberColumn> columns = new ArrayList<>();
        inputs.forEach(input -> columns.add(input(frame, frame.schema().apply(input))));
        List<String> names =
                columns.stream().flatMap(column -> column.parts().stream()).toList();
        targets.forEach(target -> columns.add(new NumberColumn(target, List.of(target))));
        Column[] selected = Stream.of(
                        columns.stream().map(column -> named(column.name())),
                        group.stream().map(name -> named(name).cast("string")),
                        Stream.of(place))
                .flatMap(part -> part)
                .toArray(Column[]::new);
        RowReader reader = new RowReader(
                columns, names.size() + targets.size(), group.stream().toList(), skipsInvalid, advice);
        return new TrainingTable(
                names,
                targets,
                group.isPresent(),
                frame.select(selected).javaRDD().map(reader::entry));
    }

    private static NumberColumn input(Dataset<Row> frame, StructField field) {
        String name = field.name();
        if (!NumberColumn.isList(field.dataType())) {
            return new NumberColumn(name, List.of(name));
        }
        return new NumberColumn(
                name,
                NumberColumn.declaredNames(field)
                        .orElseGet(() -> IntStream.range(
                                        0, NumberColumn.declaredLength(field).orElseGet(() -> usualLength(frame, name)))
                                .mapToObj(part -> name + "_" + part)
                                .toList()));
    }

    /** The commonest length, since the first row's would depend on their order. */
    private static int usualLength(Dataset<Row> frame, String column) {
        return frame
                .select(named(column))
                .javaRDD()
                .filter(row -> !row.isNullAt(0))
                .map(row -> NumberColumn.length(row.get(0)))
                .countByValue()
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .orElseThrow(() ->
                        new BadInputException("The data has no row with a value for " + Wording.quote(column) + "."))
                .getKey();
    }

    /** Reads rows that hold the columns, then the group if there is one, and last the place. */
    private record RowReader(
            List<NumberColumn> columns, int width, List<String> group, boolean skipsInvalid, String advice)
            implements Serializable {
        RowOutcome entry(Row row) {
            double[] numbers = new double[width];
            int from = 0;
            for (int column = 0; column < columns.size(); column++) {
                Optional<String> fault = columns.get(column).read(row.get(column), numbers, from);
                if (fault.isPresent()) {
                    return invalid(row, fault.get());
                }
                from += columns.get(column).parts().size();
            }
            if (group.isEmpty()) {
                return new RowOutcome.TrainingRow(numbers, 0);
            }
            return row.isNullAt(columns.size())
                    ? invalid(row, Wording.quote(group.get(0)) + " is null")
                    : new RowOutcome.TrainingRow(numbers, row.getString(columns.size()));
        }

        private RowOutcome invalid(Row row, String fault) {
            return skipsInvalid
                    ? new RowOutcome.SkippedRow()
                    : new RowOutcome.TableRefusal("In " + row.getString(row.size() - 1) + ", " + fault + ". " + advice);
        }
    }
}
