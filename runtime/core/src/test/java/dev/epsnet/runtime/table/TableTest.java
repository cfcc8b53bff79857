package dev.epsnet.runtime.table;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.EpsnetException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    private static final String CLEAN = "x,y\n1.125,2\n-0.5,1500\n";
    private static final double[][] VALUES = {{1.125, 2}, {-0.5, 1500}};

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "y,note,x\n2,\"a, b\nc\",1.125\n1.5E3,5\" pipe,-.5",
                "x;y\n1.125;2\n-0.5;1500\n",
                "x;y\n1,125;2\n-0,5;1500\n",
                "x\ty\n1,125\t2\n\u22120,5\t1500\n",
                "x,y\n\"1,125\",2\n\"-0,5\",1500\n",
                "\uFEFFx,y\r\n1.125,2\r\n-0.5,1500\r\n",
                "\nx,y\n\n1.125,2\n,\n  \n-0.5,1500\n\n",
                "Run 3; x, as measured\n\nx,y\n1.125,2\n-0.5,1500\n",
                ",x,y\n0,1.125,2\n1,-0.5,1500\n",
                "\"\",\"x\",\"y\"\n\"1\",\"1.125\",\"2\"\n\"2\",\"-0.5\",\"1500\"\n",
                " x , y\n 1.125 , \"2\" \n-0.5\u00A0,+1500\n",
                "x,y,\n1.125,2\n-0.5,1500,,\n"
            })
    void theWayATableIsSavedDoesNotChangeItsValues(String text) throws IOException {
        assertThat(read(text, "x", "y")).isDeepEqualTo(VALUES);
    }

    @Test
    void aByteOrderMarkGivesTheEncoding() throws IOException {
        assertThat(read(CLEAN.getBytes(UTF_16), false, "x", "y")).isDeepEqualTo(VALUES);
    }

    static List<Arguments> refusals() {
        return List.of(
                arguments("", "points.csv is empty"),
                arguments("1,2\n3,4\n", "no column named 'x'. It needs a header row with x, y"),
                arguments("X,Y\n1,2\n", "Names are case-sensitive"),
                arguments("x,y,x\n1,2,3\n", "2 columns named 'x'"),
                arguments("x,y\n0,5,1,5\n", "line 2 has 4 fields, but the header has 2"),
                arguments("x,y\n1,2\n3\n", "line 3 has 1 field"),
                arguments("x,y,note\n1,2,\"open\n3,4,lost\n", "is not valid CSV: Unclosed quote"),
                arguments("x,y\n\n1,NA\n", "line 3, column 'y': the value is missing"),
                arguments("x,y\n1,2d\n", "line 2, column 'y': '2d' is not a finite number"),
                arguments("x,y\n1,0x1p3\n", "'0x1p3' is not a finite number"),
                arguments("x,y\n1.5, -0x1p3\n", "'-0x1p3' is not a finite number"),
                arguments("x,y\n1.5,2d \n", "'2d' is not a finite number"),
                arguments("x,y\n1,1e999\n", "'1e999' is not a finite number"),
                arguments("x,y\n1,\"1,234\"\n", "'1,234' is ambiguous: its comma"),
                arguments("x;y\n1;1.234\n", "'1.234' is ambiguous: its point"),
                arguments("x;y\n1.234;0,5\n", "other numbers have a decimal comma"),
                arguments("x,y\n1,\"1,500.5\"\n", "has thousands separators"),
                arguments("x;y\n1;1\u00A0500,5\n", "has thousands separators"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void whatCannotBeReadSurelyIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> read(text, "x", "y"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    static List<Arguments> excesses() {
        return List.of(
                arguments(
                        named("columns", "x,y" + ",z".repeat(Layout.MAX_FIELDS) + "\n1,2\n"),
                        "limit of 131,072 columns"),
                arguments(named("header", "x,y," + "z".repeat(Layout.START_BYTES) + "\n1,2,3\n"), "100 rows and 4 MB"),
                arguments(named("titles", "title\n".repeat(100) + CLEAN), "100 rows and 4 MB"),
                arguments(named("one cell", "\0".repeat(17 << 20)), "limit of 16 million characters"),
                arguments(named("digits", "x,y\n1," + "2".repeat(1 << 20) + "z\n"), "is not a finite number"));
    }

    @ParameterizedTest
    @MethodSource("excesses")
    void whatPassesALimitIsRefusedWithIt(String text, String limit) {
        assertThatThrownBy(() -> read(text, "x", "y"))
                .isInstanceOf(EpsnetException.class)
                .hasMessageContaining(limit);
    }

    /** Between the parts, the stream has nothing at hand, like a pipe whose writer is slow. */
    @Test
    void everyPartOfAGzipFileIsRead() throws IOException {
        InputStream pipe = new SequenceInputStream(gzipped("x,y\n1.125,2\n"), gzipped("-0.5,1500\n"));

        assertThat(new TableReader(pipe, "pipe", Selection.of(List.of("x", "y"), List.of(), false))
                        .next()
                        .orElseThrow()
                        .numbers())
                .isDeepEqualTo(VALUES);
    }

    private static InputStream gzipped(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return new ByteArrayInputStream(packed.toByteArray());
    }

    @Test
    void aLoneColumnHasNoSeparatorToSuggestItsDecimalMark() throws IOException {
        assertThat(read("x\n1.234\n", "x")).isDeepEqualTo(new double[][] {{1.234}});
        assertThat(read("x\n1,234\n0,5\n", "x")).isDeepEqualTo(new double[][] {{1.234}, {0.5}});
        assertThatThrownBy(() -> read("x\n1,234\n", "x")).hasMessageContaining("ambiguous");
    }

    @Test
    void allowedMissingValuesAreNaN() throws IOException {
        assertThat(read("x,y\n,1\n2,NA\n".getBytes(UTF_8), true, "x", "y")).isEqualTo(new double[][] {
            {Double.NaN, 1}, {2, Double.NaN}
        });
    }

    // There are enough rows for several batches, and to pass the part in which the header is sought.
    @Test
    void writtenNumbersReadBackExactly() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        double[][] rows = Stream.generate(() -> random.longs()
                        .mapToDouble(Double::longBitsToDouble)
                        .filter(Double::isFinite)
                        .limit(2)
                        .toArray())
                .limit(30_000)
                .toArray(double[][]::new);
        String text = write(List.of("x", "y"), Arrays.stream(rows).map(row -> List.of(row[0], row[1])));
        assertThat(read(text, "x", "y")).isDeepEqualTo(rows);
    }

    @Test
    void writtenTextIsNeverAFormula() throws IOException {
        assertThat(write(List.of("=1+1", "<script>", "a,b", "d"), Stream.of(List.of("-7", "-x", Double.NaN, -1.5))))
                .isEqualTo("'=1+1,<script>,\"a,b\",d\n-7,'-x,,-1.5\n");
    }

    private static String write(List<String> columns, Stream<List<?>> rows) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TableWriter writer = new TableWriter(out, columns);
        rows.forEach(writer::write);
        writer.flush();
        return out.toString(UTF_8);
    }

    private static double[][] read(String text, String... columns) throws IOException {
        return read(text.getBytes(UTF_8), false, columns);
    }

    private static double[][] read(byte[] bytes, boolean allowsMissing, String... columns) throws IOException {
        TableReader reader = new TableReader(
                new ByteArrayInputStream(bytes),
                "points.csv",
                Selection.of(List.of(columns), List.of(), allowsMissing));
        return Stream.generate(reader::next)
                .takeWhile(Optional::isPresent)
                .flatMap(batch -> Arrays.stream(batch.orElseThrow().numbers()))
                .toArray(double[][]::new);
    }
}
