package dev.epsnet.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import com.google.common.collect.Maps;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.io.Json;
import dev.epsnet.testkit.ReferencePoints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RuntimeExportTest {
    private static final Epsnet EPSNET = Epsnet.create();
    private static final Spec UNIT = Manifolds.box(Manifolds.range("x", 0, 1));
    private static final Problem SPHERE = Problem.on(Manifolds.sphere(2))
            .target("a", "x1*x2")
            .target("b", "exp(x3)")
            .epsilon(1e-2);

    @TempDir
    Path folder;

    static List<Spec> problems() {
        Problem circle = Problem.on(Manifolds.sphere(1)).target("x1/2").epsilon(0.2);
        return Stream.of(
                        Problem.on(UNIT).target("0").epsilon(1e-3),
                        SPHERE.construction("compose"),
                        SPHERE.construction("compact"),
                        SPHERE.construction("compact").option("charts", "flat"),
                        SPHERE.activation("leaky-relu:0.1"),
                        Problem.on(Manifolds.embedded(Manifolds.sphere(1), 600))
                                .target("x1*x2")
                                .epsilon(1e-6),
                        Problem.on(UNIT)
                                .target("sin(x)/2")
                                .epsilon(1e-3)
                                .construction("taylor-grid")
                                .functionClass("sobolev:3"),
                        circle.construction("taylor-atlas").functionClass("holder:3"),
                        SPHERE.backbone("transformer").construction("compose"),
                        SPHERE.backbone("transformer").construction("compact"),
                        Problem.on(Manifolds.ofType("tube")
                                        .with("base", Manifolds.sphere(1))
                                        .with("q", 0.3))
                                .target("x1*x2")
                                .epsilon(1e-3)
                                .backbone("transformer"),
                        SPHERE.backbone("narrow-transformer").construction("compose"),
                        circle.backbone("narrow-transformer")
                                .construction("bumps")
                                .functionClass("holder:1"))
                .map(Problem::spec)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("problems")
    void onnxRuntimeComputesWhatTheLiteralNetworkDoes(Spec spec) throws OrtException {
        Problem problem = Problem.from(spec);
        assertSameInOnnxRuntime(
                EPSNET.build(problem), ReferencePoints.of(EPSNET, problem, 30).points());
    }

    @ParameterizedTest
    @CsvSource({
        "1e-48, deep-relu, relu, runtime",
        "1e-48, deep-relu, leaky-relu:0.1, runtime",
        "1e-48, deep-relu, relu, solver",
        "1e-48, transformer, relu, runtime",
        "1e-48, narrow-transformer, relu, runtime",
        "1e48, deep-relu, leaky-relu:0.1, runtime",
        "1e48, deep-relu, relu, solver",
        "1e48, transformer, relu, runtime"
    })
    void valuesBeyondTheRangeOfFloat32KeepTheirBound(double scale, String backbone, String activation, String profile)
            throws OrtException {
        Model model = EPSNET.build(Problem.on(Manifolds.box(Manifolds.range("x", 0, 3)))
                .target(scale + "*sin(x)")
                .epsilon(scale * 1e-6)
                .backbone(backbone)
                .activation(activation));
        Path file = folder.resolve("model.onnx");
        EPSNET.export(model, file, ExportOptions.DEFAULTS.withProfile(profile).withPrecision(Precision.FLOAT64));
        assertThat(OnnxRunner.run(file, new double[][] {{1}})[0][0])
                .isCloseTo(scale * Math.sin(1), within(scale * 1e-6));
    }

    @Test
    void aFittedModelRunsInBothPrecisionsAndForSolvers() throws OrtException {
        SplittableRandom random = new SplittableRandom(1);
        double[][] rows = Stream.generate(() -> random.doubles(1, -2, 2).toArray())
                .limit(200)
                .toArray(double[][]::new);
        double[] values = Arrays.stream(rows)
                .mapToDouble(row -> Math.abs(Math.sin(2 * row[0])) + 0.05 * random.nextGaussian())
                .toArray();
        Model model = EPSNET.fit(
                Dataset.of(List.of("u"), rows).target("y", values), FitOptions.DEFAULTS.withMaxWeights(15_000));
        assertThat(model.circuit().patchCount()).isGreaterThan(1);
        assertSameInOnnxRuntime(model, rows);
        double[][] expected = model.predict(rows);
        for (String profile : List.of("runtime", "solver")) {
            Path file = folder.resolve("narrow.onnx");
            Certificate own = EPSNET.export(
                            model,
                            file,
                            ExportOptions.DEFAULTS.withProfile(profile).withPrecision(Precision.FLOAT32))
                    .certificate();
            assertThat(own.kind()).isEqualTo(Certificate.Kind.STATISTICAL);
            double added = own.bound() - model.certificate().bound();
            assertThat(added).isPositive().isLessThan(model.certificate().bound() / 10);
            assertThat(OnnxRunner.shapeForNoPoints(file)).containsExactly(0, 1);
            double[][] narrow = OnnxRunner.run(file, rows);
            IntStream.range(0, rows.length)
                    .forEach(i -> assertThat(narrow[i]).containsExactly(expected[i], within(added)));
        }
    }

    @Test
    void aTransformerIsRefusedWhereAPlainChainIsNeeded() {
        Model model = EPSNET.build(SPHERE.backbone("transformer"));
        Path file = folder.resolve("model.onnx");
        for (ExportOptions options : List.of(
                ExportOptions.DEFAULTS.withProfile("solver"),
                ExportOptions.DEFAULTS.withProfile("solver").withPrecision(Precision.FLOAT64),
                ExportOptions.DEFAULTS.withPrecision(Precision.FLOAT32))) {
            assertThatThrownBy(() -> EPSNET.export(model, file, options))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("--backbone deep-relu");
        }
    }

    @Test
    void theMetadataNamesTheColumnsAndHoldsTheCertificate() throws OrtException {
        Spec box = Manifolds.box(Manifolds.range("T", 1, 2), Manifolds.range("p", 1, 2));
        Model model = EPSNET.build(
                Problem.on(box).target("heat, \"net\" in °C", "T*p").epsilon(1e-3));
        Map<String, Spec> metadata = Maps.transformValues(
                OnnxRunner.metadata(export(model)), text -> Json.parse(text.getBytes(UTF_8), "metadata"));
        assertThat(metadata.get("inputs").tree()).isEqualTo(List.of("T", "p"));
        assertThat(metadata.get("outputs").tree()).isEqualTo(List.of("heat, \"net\" in °C"));
        assertThat(metadata.get("certificate").get("kind").text()).isEqualTo("proved");
        assertThat(metadata.get("certificate").get("bound").number())
                .isEqualTo(model.certificate().bound());
    }

    @Test
    void theFilesSizeFollowsTheNonzeroWeights() throws IOException {
        Model model = EPSNET.build(SPHERE.epsilon(1e-4).construction("compact").option("charts", "flat"));
        assertThat(model.circuit().patchCount()).isGreaterThan(5);
        assertThat(Files.size(export(model))).isLessThan(25 * model.size().weights());
    }

    private Path export(Model model) {
        return EPSNET.export(model, folder.resolve("model.onnx")).files().get(0);
    }

    private void assertSameInOnnxRuntime(Model model, double[][] points) throws OrtException {
        Path file = export(model);
        assertThat(OnnxRunner.shapeForNoPoints(file))
                .containsExactly(0, model.outputs().size());
        double[][] values = OnnxRunner.run(file, points);
        double[][] literal = model.predictLiterally(points);
        assertThat(values).hasSameDimensionsAs(literal);
        for (int i = 0; i < points.length; i++) {
            assertThat(values[i]).containsExactly(literal[i], within(1e-10));
        }
    }
}
