package dev.epsnet.spark.job;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.internal.table.ColumnSelection;
import dev.epsnet.runtime.table.DatasetReader;
import dev.epsnet.spark.io.ModelLocation;
import dev.epsnet.spark.rows.TrainingTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** A table in one file or many. */
interface StoredTable {
    /** The columns that the roles leave as inputs. */
    List<String> inputs(DatasetReader roles);

    TrainingTable read(List<String> inputs, DatasetReader roles);

    /** Finds those inputs among a header's names. */
    static ColumnSelection selection(DatasetReader roles) {
        return new ColumnSelection(
                roles.targets(),
                roles.group().stream().toList(),
                Optional.of(roles.ignored()),
                roles.skipsIncomplete());
    }

    /**
     * The table in a file, in a folder, or in the files that a pattern matches. Their contents tell its format.
     *
     * @param output must not be one of them
     */
    static StoredTable at(SparkSession spark, String path, ModelLocation output) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        SerializableConfiguration hadoop =
                new SerializableConfiguration(spark.sessionState().newHadoopConf());
        TableFiles found = TableFiles.at(path, hadoop.value());
        List<DataFile> files = found.all();
        files.forEach(file -> output.requireOtherThan(file.path()));
        List<DataFile.FileFormat> kinds = DataFile.spread(context, files, context.defaultParallelism())
                .map(file -> file.kind(hadoop.value()))
                .collect();
        Map<DataFile.FileFormat, String> firsts = IntStream.range(0, files.size())
                .boxed()
                .collect(Collectors.toMap(kinds::get, file -> files.get(file).name(), (first, later) -> first));
        if (firsts.containsKey(DataFile.FileFormat.CUT_PARQUET)) {
            throw new BadInputException(firsts.get(DataFile.FileFormat.CUT_PARQUET)
                    + " is cut short: the end of the Parquet file is missing. Copy it again, or write it again.");
        }
        if (firsts.size() > 1) {
            throw new BadInputException(path + " mixes formats: " + firsts.get(DataFile.FileFormat.PARQUET)
                    + " is Parquet, and " + firsts.get(DataFile.FileFormat.OTHER) + " is not.");
        }
        return firsts.containsKey(DataFile.FileFormat.PARQUET)
                ? new ParquetTable(found.asParquet(spark), path)
                : new CsvTable(context, files, hadoop);
    }
}
