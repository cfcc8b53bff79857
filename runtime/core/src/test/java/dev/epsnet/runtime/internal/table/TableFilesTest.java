package dev.epsnet.runtime.internal.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFilesTest {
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
                "x,y,\n1.125,2\n-0.5,1500,,\n",
                // NumPy
                "# x,y\n1.125,2\n-0.5,1500\n",
                "# x y\n1.125e+00 2.000e+00\n-5.000e-01 1.500e+03\n# end\n",
                "# x, y\n1.125 2\n-0.5 1500\n",
                "# y against x\n# x y\n1.125,2\n-0.5,1500\n",
                "#x\ty\n#m\tkg\n1.125\t2\n-0.5\t1500\n",
                // Comments, and labels that look like them
                "# y, x\n# a, \"stray quote\nx,y\n1.125,2\n#7,8\n  # note\n-0.5,1500\n",
                "% x y\n   1.125   2\n%7 8\n  -0.5 \t 1500\n",
                "id,x,y\n#1,1.125,2\n# old,7,8\n#2,-0.5,1500\n",
                "#,x,y\n1,1.125,2\n#2,7,8\n3,-0.5,1500\n",
                "y and x\nx y z\n1.125 2 0\n-0.5 1500 0\n",
                "first name\tx\ty\nA B\t1.125\t2\nC\t-0.5\t1500\n",
                // R, and a frame that pandas has printed
                "\"x\" \"y\"\n\"7\" 1.125 2\n\"3\" -0.5 1500\n",
                "x\ty\nMazda RX4\t1.125\t2\nValiant\t-0.5\t1500\n",
                "\"x\";\"y\"\n\"1\";1,125;2\n\"2\";-0,5;1500\n",
                "       x     y\n0  1.125     2\n1 -0.500  1500\n",
                // Units
                "x,y\nm/s,°C\n1.125,2\n-0.5,1500\n",
                "x y\n[mm] [mm]\n1.125 2\n-0.5 1500\n",
                "x,y\nfurlong,fortnight\n1.125,2\n-0.5,1500\n",
                "id,x,y\n,-,-\n1,1.125,2\n2,-0.5,1500\n",
                // Fortran
                " x y\n  0.1125D+01  2.0d0\n -0.5000D+00  1.5Q+03\n",
                // Spreadsheets
                "sep=;\nX;Y\n1,125;2\n-0,5;1.500,0\n",
                "x,y\n1.125,\uFF12\n-0.5,\"1,500.00\"\n",
                "x;y\n1,125;2\n-0,5;1\u00A0500\n",
                "x;y\n1.125;2\n-0.5;1'500\n"
            })
    void theWayATableIsSavedDoesNotChangeItsValues(String text) throws IOException {
        assertThat(read(text, "x", "y")).isDeepEqualTo(VALUES);
    }

    @Test
    void aByteOrderMarkGivesTheEncoding() throws IOException {
        assertThat(read(CLEAN.getBytes(UTF_16), false, "x", "y")).isDeepEqualTo(VALUES);
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252, Müller, Möller",
        "UTF-8, Müller, Möller",
        "UTF-16, Müller, Möller",
        "x-UTF-16LE-BOM, Müller, Möller",
        "windows-1251, Иванов, Петров",
        "UTF-8, ~{ab~}, \uFFFD"
    })
    void textComesOutAsItWentIn(String encoding, String first, String second) throws IOException {
        byte[] bytes = ("x,name\n1," + first + "\n2," + second + "\n").getBytes(encoding);
        assertThat(names(bytes)).containsExactly(first, second);
    }

    @Test
    void textPastAPlainStartIsUtf8OrIsRefused() throws IOException {
        String text = "x,name\n" + ("1," + "a".repeat(1 << 16) + "\n").repeat(65) + "2,Müller\n";
        assertThat(names(text.getBytes(UTF_8))).last().isEqualTo("Müller");
        assertThatThrownBy(() -> names(text.getBytes(ISO_8859_1)))
                .hasMessageContainingAll("line 67, column 'name'", "Save the file as UTF-8");
    }

    @Test
    void spacesAroundTextAreKeptOnlyInsideQuotes() throws IOException {
        assertThat(names("x, name\n1, A B \n2, \" C \"\n".getBytes(UTF_8))).containsExactly("A B", " C ");
    }

    private static List<String> names(byte[] bytes) throws IOException {
        return batches(bytes, ColumnSelection.of(List.of("x"), List.of("name"), false))
                .flatMap(batch -> batch.texts().stream())
                .map(row -> row.get(0))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            True      | 1
            FALSE     | 0
            T         | 1
            WAHR      | 1
            1.5D+00   | 1.5
            0.25-100  | 0.25e-100
            1.234.567 | 1234567
            -nan      | NaN
            -nan(ind) | NaN
            <NA>      | NaN
            missing   | NaN
            '#N/A'    | NaN
            '#NV'     | NaN
            '#DIV/0!' | NaN
            """)
    void eachSpellingHasItsValue(String cell, double value) throws IOException {
        assertThat(read(("x,y\n" + cell + ",7\n").getBytes(UTF_8), true, "x", "y"))
                .isEqualTo(new double[][] {{value, 7}});
    }

    @Test
    void oneNumberThatIsSurelyGroupedSettlesTheOthers() throws IOException {
        assertThat(read("x;y\n2.000;1.250,25\n", "x", "y")).isDeepEqualTo(new double[][] {{2000, 1250.25}});
    }

    @Test
    void aNameInAnotherCaseIsFoundUnlessAnotherCouldBeMeant() throws IOException {
        assertThat(read("WEIGHT\n1\n", "weight")).isDeepEqualTo(new double[][] {{1}});
        assertThat(read("T,t\n1,2\n", "t", "T")).isDeepEqualTo(new double[][] {{2, 1}});
        assertThatThrownBy(() -> read("T,u\n1,2\n", "t", "T")).hasMessageContaining("no column named 't'");
        assertThatThrownBy(() -> read("AB,Ab\n1,2\n", "ab")).hasMessageContaining("2 columns named 'ab' but for case");
    }

    @Test
    void aRowOfEmptyCellsKeepsItsPlaceWhereValuesMayBeMissing() throws IOException {
        double nan = Double.NaN;
        assertThat(read("x,y\n1,2\n,\n\n3,4\n,\n\n".getBytes(UTF_8), true, "x", "y"))
                .isEqualTo(new double[][] {{1, 2}, {nan, nan}, {3, 4}, {nan, nan}});
        assertThat(read("x\n1\n\"\"\n\n\n2\n\n".getBytes(UTF_8), true, "x"))
                .isEqualTo(new double[][] {{1}, {nan}, {nan}, {nan}, {2}});
        assertThatThrownBy(() -> read("x\n1\n\"\"\n2\n", "x"))
                .hasMessageContaining("line 3, column 'x': the value is missing");
    }

    static List<Arguments> foreignFiles() {
        String zip = "PK\3\4" + "\0".repeat(26);
        return List.of(
                arguments("Parquet", "PAR1\25\4\25"),
                arguments(".npz", zip + "arr_0.npy\1\0"),
                arguments("Excel workbook (.xlsx)", zip + "[Content_Types].xml"),
                arguments("Excel workbook (.xls)", "\u00d0\u00cf\21\u00e0\u00a1\u00b1\32\u00e1"),
                arguments("ZIP archive", zip + "a.csv\nx,y\n1,2\n"),
                arguments("MATLAB", "MATLAB 5.0 MAT-file, Platform"),
                arguments("JSON", "[{\"x\": 1, \"y\": 2}]"),
                arguments("binary data", "\1\2\3\u00ff,\0\n\4\5"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("foreignFiles")
    void anotherFormatIsNamed(String format, String bytes) {
        assertThatThrownBy(() -> read(bytes.getBytes(ISO_8859_1), false, "x", "y"))
                .hasMessageContaining(format)
                .message()
                .matches("[ -~]+");
    }

    @Test
    void aColumnMayBeNamedAsAFormatStarts() throws IOException {
        assertThat(read("PAR1,PAR2\n1,2\n", "PAR1")).isDeepEqualTo(new double[][] {{1}});
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,y\n1,\33[31m\u009b\u202e\n", "x,é\33\u009b\n1,2\n", "x,y\n1,2\n3,\"4\"\u009b\n"})
    void aMessageCarriesNoControlCharacters(String text) {
        assertThatThrownBy(() -> read(text + "5,6\n".repeat(9), "x", "y"))
                .isInstanceOf(BadInputException.class)
                .message()
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
    }

    static List<Arguments> refusals() {
        return List.of(
                arguments("", "points.csv is empty"),
                arguments("1,2\n3,4\n", "no columns named 'x', 'y'. Its header row has '1', '2'"),
                arguments("x,z,z\n1,2,3\n", "no column named 'y'"),
                arguments("x,y,x,y\n1,2,3,4\n", "2 columns named 'x', 2 columns named 'y'"),
                arguments("x,y\n1,2,3\n4,5,6\n", "line 2 has 3 fields"),
                arguments("x y\n1 2 3\n4 5 6\n", "line 2 has 3 fields"),
                arguments("x,y\noops,oops\n1,2\n", "line 2, column 'x': 'oops'"),
                arguments("x,y\nkg,2\n1,2\n", "line 2, column 'x': 'kg'"),
                arguments("x,y\n$1,$2\n1,2\n", "line 2, column 'x': '$1'"),
                arguments("x,y\nInf,-Inf\n1,2\n", "line 2, column 'x': 'Inf'"),
                arguments("x,y\nNA,NA\n1,2\n", "line 2, column 'x': the value is missing"),
                arguments("x,y\n1,2\nm,kg\n1,2\n", "line 3, column 'x': 'm'"),
                arguments("x,y\n1,2,3\nx,y\n1,2\n", "line 2 has 3 fields"),
                arguments("x,y\n1,2\n#N/A,2\n", "line 3, column 'x': the value is missing"),
                arguments("x,y\n1,2\n\"\",\"\"\n", "line 3, column 'x': the value is missing"),
                arguments("x,y\n1,(2)\n", "may be a negative number"),
                arguments("x,y\n1,10-200\n", "'10-200' is not a finite number"),
                arguments("x,y\n1,a\n2,b\nc,3\n", "column 'y': 'a' is not a finite number. Also line 4, column 'x'"),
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
                arguments("x;y\n0,5;1,500.5\n", "other numbers have a decimal comma"),
                arguments("x;y\n1;1 500,5\n", "spaces between thousands"));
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
                        named("columns", "x,y" + ",z".repeat(TableCursor.MAX_COLUMNS) + "\n1,2\n"),
                        "limit of 131,072 columns"),
                arguments(
                        named("header", "x,y," + "z".repeat(CsvLayoutSearch.START_BYTES) + "\n1,2,3\n"),
                        "100 rows and 4 MB"),
                arguments(named("titles", "title\n".repeat(100) + CLEAN), "100 rows and 4 MB"),
                arguments(named("one cell", "z".repeat(17 << 20)), "limit of 16 million characters"),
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

        assertThat(new TableReader(pipe, "pipe", ColumnSelection.of(List.of("x", "y"), List.of(), false))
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

    @Test
    void aWrittenNumberStaysANumberHoweverItIsSpelt() throws IOException {
        assertThat(write(List.of("a", "b", "c"), Stream.of(List.of("-1,5", "-1.5D+00", "-1,5+A1"))))
                .isEqualTo("a,b,c\n\"-1,5\",-1.5D+00,\"'-1,5+A1\"\n");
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
        return batches(bytes, ColumnSelection.of(List.of(columns), List.of(), allowsMissing))
                .flatMap(batch -> Arrays.stream(batch.numbers()))
                .toArray(double[][]::new);
    }

    private static Stream<TableReader.RowBatch> batches(byte[] bytes, ColumnSelection selection) throws IOException {
        TableReader reader = new TableReader(new ByteArrayInputStream(bytes), "points.csv", selection);
        return Stream.generate(reader::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }
}
