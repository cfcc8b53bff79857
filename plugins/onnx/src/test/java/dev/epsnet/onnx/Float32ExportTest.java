package dev.epsnet.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ai.onnxruntime.OrtException;
import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Export;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.testkit.ReferencePoints;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class Float32ExportTest {
    private static final Epsnet EPSNET = Epsnet.create();
    private static final BuildOptions BUDGETED = BuildOptions.DEFAULTS.withPrecision(Precision.FLOAT32);
    private static final ExportOptions FLOAT32 = ExportOptions.DEFAULTS.withPrecision(Precision.FLOAT32);
    private static final Spec UNIT = Manifolds.box(Manifolds.range("x", 0, 1));

    @TempDir
    Path folder;

    static List<Arguments> problems() {
        Problem wave = Problem.on(UNIT).target("sin(5*x)").epsilon(1e-3);
        return Stream.of(
                        wave.construction("compact"),
                        wave.activation("leaky-relu:0.1").epsilon(1e-2),
                        Problem.on(UNIT).target("exp(3*x)").epsilon(Tolerance.relative(1e-2)),
                        Problem.on(Manifolds.embedded(Manifolds.sphere(1), 5))
                                .target("x1*x2")
                                .epsilon(1e-3)
                                .construction("compact")
                                .option("charts", "flat"),
                        Problem.on(Manifolds.box(
                                        Manifolds.range("large", 6e4, 1e5), Manifolds.range("small", 1e-3, 2e-3)))
                                .target("large*small/100")
                                .epsilon(1e-3))
                .flatMap(
                        problem -> Stream.of("runtime", "solver").map(profile -> Arguments.of(problem.spec(), profile)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("problems")
    void aBuildForFloat32IsProvedAndHoldsInOnnxRuntime(Spec spec, String profile) throws OrtException {
        Problem problem = Problem.from(spec);
        Export export = export(EPSNET.build(problem, BUDGETED), FLOAT32.withProfile(profile));
        assertThat(export.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        assertThat(export.certificate().assumptions()).anyMatch(text -> text.contains("float32"));
        assertHolds(problem, export);
    }

    /** Half a unit in the last place of 1000 is 3.05e-5. */
    @Test
    void aToleranceBelowTheSpacingOfFloat32IsRefusedWithOneThatIsNot() throws OrtException {
        Problem problem = Problem.on(UNIT).target("1000 + x").epsilon(1e-6);
        assertThatThrownBy(() -> export(EPSNET.build(problem), FLOAT32))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContainingAll("--precision float64", "--precision float32", "epsilon of 1e-4");
        assertThat(folder).isEmptyDirectory();
        assertThatThrownBy(() -> EPSNET.build(problem, BUDGETED))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContainingAll("float32", "epsilon of 1e-4");
        Export export = export(EPSNET.build(problem.epsilon(1e-4), BUDGETED), FLOAT32);
        assertThat(export.certificate().bounds().get(0).parts().get("rounding")).isGreaterThan(3.05e-5);
        assertHolds(problem.epsilon(1e-4), export);
    }

    /** The inputs alone lose 3.05e-5, though every value in the network is small. */
    @Test
    void theRoundingOfInputsIsCounted() {
        Problem problem = Problem.on(Manifolds.box(Manifolds.range("x", 1000, 1001)))
                .target("x - 1000")
                .epsilon(2e-5);
        assertThatThrownBy(() -> export(EPSNET.build(problem), FLOAT32)).isInstanceOf(OutOfReachException.class);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e45, 1e-45})
    void valuesOutsideTheRangeOfFloat32AreRefused(double scale) {
        Problem problem = Problem.on(UNIT)
                .target("sin(9*x)*" + scale)
                .epsilon(scale / 100)
                .construction("compact");
        Model model = EPSNET.build(problem);
        assertThatThrownBy(() -> export(model, FLOAT32))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("float32");
    }

    @Test
    void aSampledModelStaysSampledAndIsChargedWhatFloat32Does() throws OrtException {
        Problem code = Problem.on(UNIT).target(x -> 100 + Math.sin(5 * x[0])).epsilon(1e-3);
        Model model = EPSNET.build(code, BUDGETED);
        Export export = export(model, FLOAT32);
        assertThat(export.certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
        assertThat(export.certificate().bound() - model.certificate().bound()).isGreaterThan(Math.ulp(100f) / 2);
        assertHolds(code, export);
        Model tight = EPSNET.build(code.epsilon(1e-6));
        assertThatThrownBy(() -> export(tight, FLOAT32)).hasMessageContaining("its error may reach");
    }

    private Export export(Model model, ExportOptions options) {
        return EPSNET.export(model, folder.resolve("model.onnx"), options);
    }

    private static void assertHolds(Problem problem, Export export) throws OrtException {
        ReferencePoints reference = ReferencePoints.of(EPSNET, problem, 500);
        reference.assertMet(
                "the export", OnnxRunner.run(export.files().get(0), reference.points()), export.certificate());
    }
}
