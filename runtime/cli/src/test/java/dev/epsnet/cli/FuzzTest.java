package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Scope;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.CollisionSearch;
import dev.epsnet.manifolds.geometry.SingularitySearch;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.compile.ProblemResolver;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import dev.epsnet.runtime.internal.table.ColumnSelection;
import dev.epsnet.runtime.internal.table.TableReader;
import dev.epsnet.runtime.table.DatasetReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged formulas, problems, tables and models. {@code -Depsnet.fuzz=N} sets how many of each. */
class FuzzTest {
    private static final Epsnet EPSNET = Epsnet.create();

    private static final List<String> FORMULAS = List.of(
            "x",
            "sin(3*x)*exp(-y^2) + 1.5e-3",
            "max(x, y, a)/sqrt(1 + x**2)",
            "-(2^-x)^3 + log10(pi*a) - abs(tan(y/4))",
            "atan(1/3)*cosh(.5) - 2^3^2",
            "=POWER(x, 2)*LN(PI()) + np.clip(y, 0, e).^2 − x⁻¹·hypot(x, y)",
            "root(w^3 + exp(x)*w = y + a, w, -9, 9 + x^2) + root(t^2 - 2, t, 0, 2)",
            "g(g(x, 1), log2(a)) + interp(y, [0, 1, pi], [2, x, -1])",
            "if(0 < x <= 1 and not (y > a or abs(y) >= 2), log(x)/y, sign(y)) + atan2(y, x)");

    /** Each is a problem that builds in a moment. Together they use every manifold, construction and backbone. */
    private static final List<String> PROBLEMS = Stream.of(
                    "{'manifold': {'type': 'box', 'variables': {'x': [0, 1], 'y': [1, 'a']}}, 'define': {'a': 'pi/2'},"
                            + " 'target': {'p': 'x*y', 'q': 'exp(x)'}, 'epsilon': {'p': 0.1, 'q': {'relative': 0.1}},"
                            + " 'construction': 'compose', 'activation': 'leaky-relu:0.1', 'units': {'x': 'm'}}",
                    "{'manifold': {'type': 'embedded', 'ambient': 4, 'base': {'type': 'sphere', 'dimension': 1}},"
                            + " 'target': 'x1*x2', 'epsilon': 0.1, 'construction': 'compact', 'backbone': 'transformer',"
                            + " 'options': {'charts': 'flat'}}",
                    "{'manifold': {'type': 'parametric', 'parameters': {'t': [0, '2*pi']}, 'periodic': ['t'],"
                            + " 'coordinates': ['2*cos(t)', 'sin(t)']}, 'target': 'sin(t)', 'epsilon': 0.1, 'description': 'oval'}",
                    "{'manifold': {'type': 'box', 'variables': {'x': [0, 1]}}, 'target': 'sin(x)/2', 'epsilon': 0.2,"
                            + " 'construction': 'taylor-grid', 'class': 'sobolev:2', 'options': {'norm': 1}}",
                    "{'manifold': {'type': 'torus', 'major': 2, 'minor': 1}, 'target': 'x3', 'epsilon': 0.1, 'construction': 'compose'}",
                    "{'manifold': {'type': 'box', 'variables': {'x': [-1, 2]}}, 'define': {'g(t)': 'log(t) + 3'},"
                            + " 'target': 'if(x^3 > 1, g(x), abs(x)*sign(x))', 'epsilon': 0.1, 'construction': 'compose'}",
                    "{'manifold': {'type': 'so3'}, 'target': 'x1 + x9', 'epsilon': 0.1, 'construction': 'compose'}",
                    "{'manifold': {'type': 'sphere', 'dimension': 1, 'radius': 1}, 'target': 'x1/4', 'epsilon': 0.4,"
                            + " 'construction': 'taylor-atlas', 'class': 'holder:2'}",
                    "{'manifold': {'type': 'tube', 'q': 0.1, 'base': {'type': 'sphere', 'dimension': 1}}, 'target': 'x1/4',"
                            + " 'epsilon': 0.4, 'construction': 'bumps', 'backbone': 'narrow-transformer', 'class': 'holder:1'}")
            .map(text -> text.replace('\'', '"'))
            .toList();

    private static final List<String> JSON_WORDS =
            List.of("{ } [ ] , : \" \\ \\u00 null true NaN -1 1e999 . /* // \n \0 \uFEFF \u201c {\"a\":".split(" "));

    private static final List<String> TABLES = List.of(
            "x,y,id\n1.5,2,a\n-0.5,1e3,b\n3,4,\"c, d\"\n",
            "Run 3\r\n\r\nid;x;y\r\n7;1,5;2\r\n8;-0,25;NA\r\n9;4;5\r\n",
            "\uFEFF,y,x,id\n0,\"1\",2,3\n1,4,5,6\n",
            "x\ty\tid\n1\t2\t3\n4.5\t6\t7\n");

    private static final List<String> TABLE_WORDS = List.of(
            ", ; \t | \" \"\" \n \r . - 0 9 e x y NA inf 1e999 1e101 1,234 0x1p3 \u2212 \u00a0 \0 \uFEFF = ( ) True 999999999 >i2"
                    .split(" "));

    @TempDir
    private Path folder;

    @Test
    void formulas() throws Exception {
        Fuzzer.run(
                "formula.txt",
                folder,
                random -> {
                    InputMutator mutator = new InputMutator(random);
                    return mutator.formula(mutator.oneOf(FORMULAS)).getBytes(UTF_8);
                },
                file -> {
                    Scope scope = new Scope(
                            List.of("x", "y"), Map.of("a", "x + 2", "loop", "1 + loop", "g(x, t)", "t*x + a"));
                    scope.add("target", Files.readString(file));
                    Program program = scope.branched(() -> List.of(Interval.UNIT, Interval.UNIT))
                            .map(branched -> branched.sharp().program())
                            .orElseGet(scope::program);
                    assertThat(program.evaluate(0.5, -2)).hasSize(1);
                    assertThat(program.evaluate(Arithmetic.INTERVALS, List.of(Interval.UNIT, Interval.PI)))
                            .hasSize(1);
                });
    }

    /** A problem is sampled, and is checked as it is before a build. The build itself may rightly take minutes. */
    @Test
    void problems() throws Exception {
        ProblemResolver resolver = Epsnet.builder().threads(1).create().service(ProblemResolver.class);
        Fuzzer.run("problem.json", folder, random -> damagedProblem(new InputMutator(random)), file -> {
            Problem problem = Epsnet.readProblem(file);
            assertThat(EPSNET.sample(problem, 0, 0).rows().limit(2)).hasSize(2);
            Task task = resolver.task(problem, BuildOptions.DEFAULTS);
            SingularitySearch.refuse(new TargetFunction(task), task.tolerances());
            CollisionSearch.refuse(new TargetFunction(task), task.tolerances());
        });
    }

    private static byte[] damagedProblem(InputMutator mutator) {
        byte[] problem = mutator.oneOf(PROBLEMS).getBytes(UTF_8);
        return mutator.oneIn(4)
                ? mutator.bytes(problem, JSON_WORDS)
                : mutator.json(tree(problem), tree(mutator.oneOf(PROBLEMS).getBytes(UTF_8)));
    }

    private static Object tree(byte[] json) {
        return Json.parse(json, "a sample").tree();
    }

    @Test
    void tables() throws Exception {
        List<byte[]> samples = new ArrayList<>(List.of(
                TABLES.get(0).getBytes(UTF_16), array("<f8", "False", "(3, 2)"), array(">i4", "True", "(6, 2)")));
        TABLES.forEach(table -> samples.add(table.getBytes(UTF_8)));
        Terminal terminal = new Terminal(System.in, System.out, System.err, false);
        Fuzzer.run("table.csv", folder, random -> damagedTable(new InputMutator(random), samples), file -> {
            TableSource source = new TableSource(file, terminal);
            // The size picks the reader: that of predict, of fit or of dimension.
            switch ((int) (Files.size(file) % 3)) {
                case 0 ->
                    source.read(Optional.empty(), (in, name) -> {
                        TableReader reader =
                                new TableReader(in, name, ColumnSelection.of(List.of("x", "y"), List.of("x"), true));
                        return Stream.generate(reader::next)
                                .takeWhile(Optional::isPresent)
                                .toList();
                    });
                case 1 -> new DatasetReader(List.of("y"), List.of(), Optional.of("id"), true).read(file);
                default -> DatasetReader.of().read(file);
            }
        });
    }

    private static byte[] damagedTable(InputMutator mutator, List<byte[]> samples) {
        byte[] table = mutator.oneOf(samples);
        return switch (mutator.random().nextInt(10)) {
            case 0 -> mutator.bytes(gzipped(table), TABLE_WORDS);
            case 1 -> gzipped(mutator.bytes(table, TABLE_WORDS));
            case 2 -> mutator.numbers(table);
            default -> mutator.bytes(table, TABLE_WORDS);
        };
    }

    private static byte[] array(String type, String byColumns, String shape) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + byColumns + ", 'shape': " + shape + ", }\n";
        ByteBuffer numbers = ByteBuffer.allocate(6 * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        DoubleStream.of(1, 2, 3.5, 4, -5, 6).forEach(numbers::putDouble);
        return Bytes.concat(
                ("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(ISO_8859_1), numbers.array());
    }

    private static byte[] gzipped(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return packed.toByteArray();
    }

    @Test
    void models() throws Exception {
        List<ModelFileParts> samples = new ArrayList<>();
        for (String problem : PROBLEMS) {
            samples.add(saved(EPSNET.build(Problem.from(Json.parse(problem.getBytes(UTF_8), "a sample")))));
        }
        double[][] points = points(60, 2);
        samples.add(saved(EPSNET.fit(Dataset.of(List.of("x", "y"), points)
                .target(
                        "z",
                        Arrays.stream(points)
                                .mapToDouble(point -> Math.abs(point[0]) * point[1])
                                .toArray()))));
        Fuzzer.run("model.epsnet", folder, random -> damagedModel(new InputMutator(random), samples), FuzzTest::use);
    }

    private static byte[] damagedModel(InputMutator mutator, List<ModelFileParts> samples) {
        ModelFileParts model = mutator.oneOf(samples);
        return switch (mutator.random().nextInt(16)) {
            case 0 -> mutator.bytes(model.sealed(), JSON_WORDS);
            case 1 -> new ModelFileParts(mutator.bytes(model.metadata(), JSON_WORDS), model.arrays()).sealed();
            case 2 ->
                new ModelFileParts(model.metadata(), mutator.bytes(model.arrays(), List.of("\0\0\0\0", "\1\0\0\0")))
                        .sealed();
            case 3 ->
                new ModelFileParts(model.metadata(), mutator.oneOf(samples).arrays()).sealed();
            case 4, 5, 6, 7, 8, 9 ->
                new ModelFileParts(
                                mutator.json(
                                        tree(model.metadata()),
                                        tree(mutator.oneOf(samples).metadata())),
                                model.arrays())
                        .sealed();
            default -> new ModelFileParts(model.metadata(), mutator.numbers(model.arrays())).sealed();
        };
    }

    /** Does what inspect and predict do. */
    private static void use(Path file) {
        Model model = EPSNET.load(file);
        assertThat(ModelSummary.ofInspection(model, file)).contains("Certificate");
        assertThat(Json.format(ModelMetadata.of(model))).contains("certificate");
        double[][] points = points(3, model.inputs().size());
        assertThat(model.predict(points)).hasDimensions(3, model.outputs().size());
        assertThat(model.inDomain(points)).hasSize(3);
        model.training().ifPresent(training -> assertThat(training.margins(0.5)).hasSameSizeAs(model.outputs()));
        assertThat(model.predictLiterally(points))
                .hasDimensions(3, model.outputs().size());
    }

    private static double[][] points(int count, int inputs) {
        SplittableRandom random = new SplittableRandom(0);
        return Stream.generate(() -> random.doubles(inputs, -1, 1).toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    private ModelFileParts saved(Model model) throws IOException {
        Path file = folder.resolve("sample.epsnet");
        EPSNET.save(model, file);
        byte[] bytes = Files.readAllBytes(file);
        int start = Bytes.indexOf(bytes, (byte) '\n') + 1;
        int end = start + Integer.parseInt(new String(bytes, 0, start, US_ASCII).split("[ ,]+", -1)[5]);
        return new ModelFileParts(Arrays.copyOfRange(bytes, start, end), Arrays.copyOfRange(bytes, end, bytes.length));
    }

    /** The two parts of a model file. */
    private record ModelFileParts(byte[] metadata, byte[] arrays) {
        /** The file, with checksums that are right, so that the damage reaches what lies behind them. */
        byte[] sealed() {
            byte[] body = Bytes.concat(metadata, arrays);
            String claims = String.format(
                    Locale.ROOT,
                    "epsnet model, format 0001, metadata %012d, arrays %012d, crc32c %08x",
                    metadata.length,
                    arrays.length,
                    checksum(body));
            return Bytes.concat(
                    "%s %08x\n"
                            .formatted(claims, checksum(claims.getBytes(US_ASCII)))
                            .getBytes(US_ASCII),
                    body);
        }

        private static long checksum(byte[] bytes) {
            CRC32C checksum = new CRC32C();
            checksum.update(bytes);
            return checksum.getValue();
        }
    }
}
