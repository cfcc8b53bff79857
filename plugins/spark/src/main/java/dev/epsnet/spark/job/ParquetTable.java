package dev.epsnet.spark.job;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.table.DatasetReader;
import dev.epsnet.spark.rows.NumberColumn;
import dev.epsnet.spark.rows.TrainingFrameReader;
import dev.epsnet.spark.rows.TrainingTable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;

/** Parquet files, read by Spark. An input column may hold vectors or arrays. */
record ParquetTable(Dataset<Row> frame, String name) implements StoredTable {
    /** How pandas names the index of a table that it saves. */
    private static final String INDEX = "__index_level_\\d+__";

    @Override
    public List<String> inputs(DatasetReader roles) {
        requireRoles(roles);
        List<String> header = Arrays.stream(frame.columns())
                .filter(column -> !column.matches(INDEX))
                .toList();
        return StoredTable.selection(roles).others(header, name);
    }

    @Override
    public TrainingTable read(List<String> inputs, DatasetReader roles) {
        requireRoles(roles);
        for (String input : inputs) {
            if (!NumberColumn.isNumber(type(input)) && !NumberColumn.isList(type(input))) {
                throw notNumbers(input, " --ignore " + Wording.quote(input) + " leaves the column out.");
            }
        }
        return new TrainingFrameReader(
                        inputs,
                        roles.targets(),
                        roles.group(),
                        roles.skipsIncomplete(),
                        "With --allow-missing, such a row is skipped.")
                .read(frame, functions.concat(functions.lit("a row of "), functions.input_file_name()));
    }

    private void requireRoles(DatasetReader roles) {
        roles.group().ifPresent(this::type);
        for (String target : roles.targets()) {
            if (!NumberColumn.isNumber(type(target))) {
                throw notNumbers(target, "");
            }
        }
    }

    private DataType type(String column) {
        List<String> columns = List.of(frame.columns());
        if (!columns.contains(column)) {
            throw new BadInputException(name + " has no column named " + Wording.quote(column) + ". "
                    + Wording.suggestion(column, columns));
        }
        return frame.schema().apply(column).dataType();
    }

    private BadInputException notNumbers(String column, String advice) {
        return new BadInputException(name + ", column " + Wording.quote(column) + ": its type is "
                + type(column).catalogString() + ", and not a number." + advice);
    }
}
