package dev.epsnet.spark.job;

import static dev.epsnet.spark.LocalSpark.EPSNET;
import static dev.epsnet.spark.LocalSpark.SPARK;
import static dev.epsnet.spark.LocalSpark.waves;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.epsnet.api.Model;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitJobTest {
    private static final List<double[]> ROWS = waves(40, 0.01, 1);

    @TempDir
    static Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter messages = new StringWriter();

    @BeforeAll
    static void write() throws IOException {
        Files.writeString(folder.resolve("plain.csv"), csv(ROWS));
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Files.writeString(parts.resolve("_SUCCESS"), "{}");
        Files.writeString(parts.resolve("0.csv"), "");
        Files.writeString(parts.resolve("1.csv"), "a,b,y\n");
        Files.writeString(
                parts.resolve("2.csv"),
                "Saved by a spreadsheet\r\n"
                        + csv(ROWS.subList(25, 40)).replace(',', ';').replace('.', ','));
        try (OutputStream gzip = new GZIPOutputStream(Files.newOutputStream(parts.resolve("3.csv.gz")))) {
            gzip.write(csv(ROWS.subList(0, 25)).getBytes(UTF_8));
        }
        Files.writeString(Files.createDirectory(folder.resolve("holed")).resolve("1.csv"), csv(ROWS));
        Files.writeString(folder.resolve("holed/2.csv"), "y,b,a\n1,2,3\n1,,3\n");
        Files.writeString(folder.resolve("cut.parquet"), "PAR1 and then nothing");
        Files.writeString(folder.resolve("text.csv"), "a,y\nx,1\n");
        SPARK.createDataFrame(
                        ROWS.stream()
                                .map(row -> RowFactory.create(
                                        row[0],
                                        row[1],
                                        row[2],
                                        "note",
                                        row == ROWS.get(0) ? null : 1,
                                        List.of(row[0], row[1]),
                                        0))
                                .toList(),
                        StructType.fromDDL(
                                "a double, b double, y double, `the.note` string, holed int, pair array<double>, __index_level_0__ int"))
                .write()
                .parquet(folder + "/table");
    }

    private static String csv(List<double[]> rows) {
        return rows.stream().map(row -> row[0] + "," + row[1] + "," + row[2]).collect(joining("\n", "a,b,y\n", "\n"));
    }

    @Test
    void theSameRowsGiveTheSameModelFromAnyFiles() {
        fit("@plain.csv --target y -o @plain.epsnet");
        fit("@parts --target y -o @parts.epsnet");
        fit("@table --target y --ignore the.* --ignore holed --ignore p??r -o @table.epsnet");
        assertThat(folder.resolve("plain.epsnet"))
                .hasSameBinaryContentAs(folder.resolve("parts.epsnet"))
                .hasSameBinaryContentAs(folder.resolve("table.epsnet"));
        assertThat(out.toString()).contains("from 40 rows", "'y': RMS error");
    }

    @Test
    void everyFlagReachesTheFit() {
        Model model = fit("@table --target y --target b --ignore a --group the.note --allow-missing --validation @table"
                + " --max-weights 2e4 --seed 7 -o @flags.epsnet");
        assertThat(model.inputs()).containsExactly("holed", "pair_0", "pair_1");
        assertThat(model.outputs()).containsExactly("y", "b");
        assertThat(model.size().weights()).isLessThanOrEqualTo(20_000);
        assertThat(model.training().orElseThrow().groups()).isEqualTo(1);
        assertThat(out.toString()).contains("from 39 rows, judged on 39", "Left out as incomplete: 2 rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            @plain.csv -o @m                         | Missing required option: '--target=COLUMN'
            @plain.csv --target y --max-weights 1.5 -o @m | '1.5' is not a count
            @none.csv --target y -o @m               | none.csv: there is no such file
            nosuch:/table --target y -o @m           | No FileSystem for scheme
            run:1.csv --target y -o @m               | cannot read 'run:1.csv' as a file's name
            @parts/0.csv --target y -o @m            | 0.csv is empty
            @parts/1.csv --target y -o @m            | has 0 rows
            @plain.csv --target Q -o @m              | plain.csv has no column named 'Q'
            @plain.csv --target y --ignore ? -o @m   | no column left
            @plain.csv --target y -o @parts          | it is a folder
            @plain.csv --target y -o @plain.csv      | it is part of the table
            @text.csv --target y -o @m               | --ignore 'a' leaves the column out
            @holed --target y -o @m                  | 2.csv, line 3, column 'b': the value is missing
            @cut.parquet --target y -o @m            | cut.parquet is cut short
            @{table,plain.csv} --target y -o @m      | mixes formats
            @table --target pear -o @m               | has no column named 'pear'
            @table --target y -o @m                  | column 'the.note': its type is string
            @table --target y --ignore *e --ignore pair -o @m | .parquet, 'holed' is null. With --allow-missing
            """)
    void badInputGetsOneLineAndNoModel(String arguments, String message) {
        assertThat(run(arguments)).isEqualTo(2);
        assertThat(messages.toString()).startsWith("epsnet: ").contains(message).hasLineCount(1);
        assertThat(folder.resolve("m")).doesNotExist();
    }

    private Model fit(String arguments) {
        assertThat(run(arguments)).as(messages::toString).isZero();
        return EPSNET.load(folder.resolve(arguments.substring(arguments.lastIndexOf('@') + 1)));
    }

    /** An @ stands for the folder. */
    private int run(String arguments) {
        return FitJob.run(
                () -> SPARK,
                new PrintWriter(out),
                new PrintWriter(messages),
                Arrays.stream(arguments.split(" "))
                        .map(word -> word.replace("@", folder + "/"))
                        .toArray(String[]::new));
    }
}
