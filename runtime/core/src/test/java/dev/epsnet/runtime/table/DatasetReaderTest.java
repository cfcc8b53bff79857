package dev.epsnet.runtime.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.epsnet.api.Dataset;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetReaderTest {
    private static final double[][] VALUES = {{1.5, 2}, {-3, 4.25}};

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b\n1.5,2\n-3,4.25\n",
                "a;b\n1,5;2\n-3;4,25\n",
                "a\tb\r\n1,5\t2\r\n-3\t4,25\r\n",
                "Run 3, as measured\n\na,b\n\n1.5,2\n-3,4.25\n",
                ",a,b\n0,1.5,2\n1,-3,4.25\n",
                "Unnamed: 0,a,b\n0,1.5,2\n1,-3,4.25\n",
                "\"\",\"a\",\"b\"\n\"first\",1.5,2\n\"second\",-3,4.25\n",
                "0,1\n1.5,2\n-3,4.25\n",
                "# a,b\n1.5 2\n-3 4.25\n",
                "# Run 3 of many\n# a b\n1.5,2\n-3,4.25\n",
                "Run 3 of many\n  a   b\n 1.5D+00   2\n  -3   4.25\n",
                "\"a\" \"b\"\n\"1\" 1.5 2\n\"2\" -3 4.25\n",
                "a,b\nmm,mm\n1.5,2\n-3,4.25\n"
            })
    void aHeaderIsFoundWithoutKnowingItsNames(String text) throws IOException {
        assertThat(read(DatasetReader.of(), text.getBytes(UTF_8)).points()).isDeepEqualTo(VALUES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.5,2/-3,4/5,6     | needs a header row
            1,2/NA,NA/5,6      | needs a header row
            a,b/1,x/2,y        | line 2, column 'b': 'x' is not a finite number. --ignore 'b'
            a,b/1,2/NA,NA/3,4  | line 3, column 'a': the value is missing. With --allow-missing
            1.5 2/-3 4/5 6     | needs a header row
            a,b,c/1,x,2/2,y,z  | --ignore 'b' --ignore 'c' leaves the columns out
            a,a/1,2            | 2 columns named 'a'
            """)
    void whatWouldBeMisreadIsRefused(String lines, String cause) {
        assertThatThrownBy(
                        () -> read(DatasetReader.of(), lines.replace('/', '\n').getBytes(UTF_8)))
                .hasMessageContaining(cause);
    }

    @Test
    void columnsTakeTheirRolesAndIncompleteRowsMayBeSkipped() throws IOException {
        byte[] text = "y,note (1),a,lot,note (2),b\n7,x,1.5,A,,2\n,x,0,A,,0\n8,x,-3, A,,4.25\n".getBytes(UTF_8);
        Dataset data = read(new DatasetReader(List.of("y"), List.of("note (?)"), Optional.of("lot"), true), text);
        assertThat(data.inputs()).containsExactly("a", "b");
        assertThat(data.points()).isDeepEqualTo(VALUES);
        assertThat(data.values("y")).containsExactly(7, 8);
        assertThat(data.groups().orElseThrow()).containsExactly(0, 0);
        assertThatThrownBy(() -> read(new DatasetReader(List.of("y"), List.of("lots"), Optional.empty(), true), text))
                .hasMessageContaining("Did you mean 'lot'?");
    }

    @Test
    void numpyArraysAreReadInEitherOrderAndMayBeGzipped() throws IOException {
        byte[] byRows = npy(
                "<f8",
                "False",
                "(2, 2)",
                ByteBuffer.allocate(32)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putDouble(1.5)
                        .putDouble(2)
                        .putDouble(-3)
                        .putDouble(4.25)
                        .array());
        byte[] byColumns = npy(
                ">f4",
                "True",
                "(2, 2)",
                ByteBuffer.allocate(16)
                        .putFloat(1.5f)
                        .putFloat(-3)
                        .putFloat(2)
                        .putFloat(4.25f)
                        .array());
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(byRows);
        }
        for (byte[] bytes : List.of(byRows, byColumns, zipped.toByteArray())) {
            Dataset data = read(DatasetReader.of(), bytes);
            assertThat(data.inputs()).containsExactly("x1", "x2");
            assertThat(data.points()).isDeepEqualTo(VALUES);
        }
        assertThat(read(DatasetReader.of(), npy("|u1", "False", "(1,)", new byte[] {-1}))
                        .points())
                .isDeepEqualTo(new double[][] {{255}});
    }

    @Test
    void aTargetInAnotherCaseIsNotAlsoAnInput() throws IOException {
        assertThat(read(DatasetReader.of("y"), "# a Y\n1 2\n".getBytes(UTF_8)).inputs())
                .containsExactly("a");
    }

    @Test
    void halfPrecisionIsReadExactly() throws IOException {
        byte[] values = {0x3e, 0, (byte) 0xc2, 0, 0x7b, (byte) 0xff, 0, 1, 0x7e, 0};
        DatasetReader skipping = new DatasetReader(List.of(), List.of(), Optional.empty(), true);
        assertThat(read(skipping, npy(">f2", "False", "(5,)", values)).points())
                .isDeepEqualTo(new double[][] {{1.5}, {-3}, {65504}, {0x1p-24}});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"shape\":(2,2),\"fortran_order\":True,\"descr\":\"|u1\"}",
                "{ 'descr' : 'uint8' ,\n 'fortran_order' : True , 'shape' : ( 2 , 2 , ) } # note",
                "{u'descr': u'B', u'fortran_order': True, u'shape': (2L, 2L), }"
            })
    void aNumpyHeaderMayBeSpeltAsPythonAllows(String header) throws IOException {
        for (String start : List.of("\1\0%c\0", "\2\0%c\0\0\0", "\3\0%c\0\0\0")) {
            String file = "\u0093NUMPY" + start.formatted(header.length()) + header + "\1\2\3\4";
            assertThat(read(DatasetReader.of(), file.getBytes(ISO_8859_1)).points())
                    .isDeepEqualTo(new double[][] {{1, 3}, {2, 4}});
        }
    }

    @Test
    void anArrayThatIsNoTableIsRefused() {
        assertThatThrownBy(() -> read(DatasetReader.of(), npy("<f8", "False", "(1, 1, 1)", new byte[8])))
                .hasMessageContaining("one or two dimensions");
        assertThatThrownBy(() -> read(DatasetReader.of(), npy("<f8", "True", "(99999999999, 2)", new byte[8])))
                .hasMessageContaining("cut short");
    }

    private static byte[] npy(String type, String byColumns, String shape, byte[] values) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + byColumns + ", 'shape': " + shape + ", }\n";
        return Bytes.concat(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(ISO_8859_1), values);
    }

    private static Dataset read(DatasetReader reader, byte[] bytes) throws IOException {
        return reader.read(new ByteArrayInputStream(bytes), "rows").data();
    }
}
