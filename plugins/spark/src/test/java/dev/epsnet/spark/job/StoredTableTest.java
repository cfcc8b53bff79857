package dev.epsnet.spark.job;

import static dev.epsnet.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.spark.io.ModelLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which Parquet files make up a table. Each holds one row. */
class StoredTableTest {
    private static Path sample;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeOneRow(@TempDir Path scratch) {
        Path written = scratch.resolve("written");
        SPARK.range(0, 1, 1, 1).write().parquet(written.toString());
        sample = written.toFile()
                .listFiles((parent, name) -> name.endsWith(".parquet"))[0]
                .toPath();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t/a t/more/b t/more/still/c                   | t     | 3 | id
            t/may/a t/june/b                              | t     | 2 | id
            t/a t/_temporary/b t/.old/c t/d._COPYING_     | t     | 1 | id
            t/a t/_temporary/b t/.old/c                   | t/*   | 1 | id
            t/may/a t/_temporary/b                        | t/*/* | 1 | id
            t/[1]/a t/{2}/b                               | t/*   | 2 | id
            _t/a _t/b                                     | _t/*  | 2 | id
            t/year=1/a t/year=2/b t/_temporary/year=3/c   | t     | 2 | id year
            run=1/a run=1/more/b                          | run=1 | 2 | id
            """)
    void everyFileIsReadButThoseOfBookkeeping(String files, String path, long rows, String columns) throws IOException {
        Dataset<Row> frame = read(files, path);
        assertThat(frame.rdd().count()).isEqualTo(rows);
        assertThat(String.join(" ", frame.columns())).isEqualTo(columns);
    }

    @Test
    void aFileBesideThePartitionsIsRefusedAndNotLeftOut() {
        assertThatThrownBy(() -> read("t/year=1/a t/stray", "t"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("t/year=1/a", "t/stray");
    }

    private Dataset<Row> read(String files, String path) throws IOException {
        for (String name : files.split(" ", -1)) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.copy(sample, folder.resolve(name));
        }
        ModelLocation output = new ModelLocation(SPARK, folder + "/model.epsnet");
        return ((ParquetTable) StoredTable.at(SPARK, folder + "/" + path, output)).frame();
    }
}
