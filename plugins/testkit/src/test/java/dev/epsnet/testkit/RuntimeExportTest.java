package dev.epsnet.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import com.google.common.collect.Maps;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
        return Stream.of(
                        Problem.on(UNIT).target("0").epsilon(1e-3),
                        SPHERE.construction("compose"),
                        SPHERE.construction("compact"),
                        SPHERE.activation("leaky-relu:0.1"),
                        Problem.on(Manifolds.embedded(Manifolds.sphere(1), 600))
                                .target("x1*x2")
                                .epsilon(1e-6),
                        Problem.on(UNIT)
                                .target("sin(x)/2")
                                .epsilon(1e-3)
                                .construction("taylor-grid")
                                .functionClass("sobolev:3"))
                .map(Problem::spec)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("problems")
    void onnxRuntimeComputesWhatTheLiteralNetworkDoes(Spec spec) throws OrtException {
        Problem problem = Problem.from(spec);
        assertSameInOnnxRuntime(
                EPSNET.build(problem), Trial.of(EPSNET, problem, 30).points());
    }

    @Test
    void theMetadataNamesTheColumnsAndHoldsTheCertificate() throws OrtException {
        Spec box = Manifolds.box(Manifolds.range("T", 1, 2), Manifolds.range("p", 1, 2));
        Model model = EPSNET.build(
                Problem.on(box).target("heat, \"net\" in °C", "T*p").epsilon(1e-3));
        Map<String, Spec> metadata = Maps.transformValues(
                OnnxRuntime.metadata(export(model)), text -> Json.parse(text.getBytes(UTF_8), "metadata"));
        assertThat(metadata.get("inputs").tree()).isEqualTo(List.of("T", "p"));
        assertThat(metadata.get("outputs").tree()).isEqualTo(List.of("heat, \"net\" in °C"));
        assertThat(metadata.get("certificate").get("kind").text()).isEqualTo("proved");
        assertThat(metadata.get("certificate").get("bound").number())
                .isEqualTo(model.certificate().bound());
    }

    @Test
    void theFilesSizeFollowsTheNonzeroWeights() throws IOException {
        Model model = EPSNET.build(SPHERE.epsilon(1e-4).construction("compact"));
        assertThat(model.circuit().patchCount()).isGreaterThan(5);
        assertThat(Files.size(export(model))).isLessThan(25 * model.size().weights());
    }

    private Path export(Model model) {
        return EPSNET.export(model, folder.resolve("model.onnx")).files().get(0);
    }

    private void assertSameInOnnxRuntime(Model model, double[][] points) throws OrtException {
        double[][] values = OnnxRuntime.run(export(model), points);
        double[][] literal = model.predictLiterally(points);
        assertThat(values).hasSameDimensionsAs(literal);
        for (int i = 0; i < points.length; i++) {
            assertThat(values[i]).containsExactly(literal[i], within(1e-10));
        }
    }
}
