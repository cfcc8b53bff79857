package dev.epsnet.runtime;

import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.onUnitInterval;
import static dev.epsnet.runtime.ModelFixtures.rewritten;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Edition;
import dev.epsnet.api.spi.Exportable;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Task;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a model states of itself, in the places where it is easiest to state too much. */
class ClaimsTest {
    private static final Problem CUSP = onUnitInterval("sqrt(abs(x - 0.3))", 1e-3);

    @TempDir
    Path folder;

    @Test
    void aRowIsCoveredOnlyIfItIsNearTheExactCurve() {
        Model model = EPSNET.build(Problem.on(
                        Manifolds.parametric(List.of(Manifolds.range("t", 1e-6, 1)), List.of("t", "(1 - cos(t))/t^2")))
                .target("x2")
                .epsilon(1e-6));
        for (double t = 1e-6; t < 1; t *= 1.1) {
            double exact = 2 * Math.pow(Math.sin(t / 2) / t, 2);
            double[] asComputed = {t, (1 - Math.cos(t)) / (t * t)};
            if (model.inDomain(asComputed)) {
                assertThat(model.predict(asComputed)[0])
                        .isCloseTo(exact, within(model.certificate().bound()));
            }
            assertThat(model.inDomain(new double[] {t, exact}) || t < 1e-3).isTrue();
        }
        assertThat(model.inDomain(new double[] {1e-6, 0.50004445})).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"9007199254740993, 9007199254740992, 1.5", "1.0000000000000000001, 1, 0.5", "0.1, 0.1, 0.5"})
    void aNumberInJsonMeansWhatTheSameTextMeansInAFormula(String number, String near, double value) throws IOException {
        Path file = Files.writeString(folder.resolve("problem.json"), """
                {"manifold": {"type": "box", "variables": {"x": [0, 1]}}, "define": {"k": %s},
                 "target": "x + (k - %s)", "epsilon": 1e-6}""".formatted(number, near));
        Problem problem = Epsnet.readProblem(file);
        assertThat(new BigDecimal(problem.definitions().get("k"))).isEqualByComparingTo(number);
        for (Certificate.Kind kind : List.of(Certificate.Kind.PROVED, Certificate.Kind.SAMPLED)) {
            BuildOptions options = BuildOptions.DEFAULTS.withCertificate(kind);
            if (value == 1.5) {
                assertThatThrownBy(() -> EPSNET.build(problem, options))
                        .isInstanceOf(OutOfReachException.class)
                        .hasMessageContaining("'k - 9007199254740992'");
            } else {
                EPSNET.save(EPSNET.build(problem, options), folder.resolve("model.epsnet"));
                Model loaded = EPSNET.load(folder.resolve("model.epsnet"));
                assertThat(loaded.problem().spec()).isEqualTo(problem.spec());
                assertThat(loaded.predict(new double[] {0.5})[0]).isCloseTo(value, within(1e-6));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"6, sqrt(%s - 0.01)", "20, sqrt(%s - 1e-6)", "12, acos(1.001*exp(-(%s)))", "9, (%s - 1e-4)^1.5"})
    void aSmallHoleInManyDimensionsIsRefused(int dimension, String pattern) {
        List<String> names = Manifold.numbered(dimension);
        Problem problem = Problem.on(Manifolds.box(
                        names.stream().map(name -> Manifolds.range(name, -1, 1)).toList()))
                .target(pattern.formatted(
                        names.stream().map(name -> "(" + name + " - 0.3)^2").collect(joining(" + "))))
                .epsilon(1e-2);
        assertThatThrownBy(() -> EPSNET.build(problem))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("has no finite value at x1 = 0.");
    }

    @ParameterizedTest
    @CsvSource({"proved, relu", "sampled, relu", "proved, leaky-relu:0.1"})
    void aModelBuiltForFloat32ClaimsNoInputsThatItsExportDoesNot(String kind, String activation) {
        Model model = EPSNET.build(
                onUnitInterval("sin(3*x)*exp(x)", 1e-2).activation(activation),
                BuildOptions.DEFAULTS
                        .withPrecision(Precision.FLOAT32)
                        .withCertificate(Certificate.Kind.labelled(kind)));
        Epsnet withExporter = Epsnet.builder()
                .plugin(exporter(source -> source.edition(Precision.FLOAT32)))
                .create();
        Certificate narrow =
                withExporter.export(model, folder.resolve("model.empty")).certificate();
        assertThat(model.certificate().distance()).isPositive().isLessThanOrEqualTo(narrow.distance());
        EPSNET.verify(model);
    }

    @Test
    void anExporterCannotWriteItsOwnCertificate() {
        Model model = EPSNET.build(CUSP, BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.SAMPLED));
        Edition forged = (Edition) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Edition.class}, (proxy, method, arguments) -> null);
        Epsnet withExporter =
                Epsnet.builder().plugin(exporter(source -> forged)).create();
        assertThatThrownBy(() -> withExporter.export(model, folder.resolve("model.empty")))
                .hasMessageContaining("an edition that epsnet did not make");
    }

    @ParameterizedTest
    @CsvSource({"transformer, 0.3", "narrow-transformer, 0.7123", "deep-relu, 0.0421"})
    void aSampledDistanceHoldsAtACusp(String backbone, double cusp) {
        Model model = EPSNET.build(
                onUnitInterval("sqrt(abs(x - " + cusp + "))", 1e-3).backbone(backbone),
                BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.SAMPLED));
        double distance = model.certificate().distance();
        assertThat(distance).isGreaterThan(1e-9);
        for (int step = -300; step <= 300; step++) {
            double x = cusp + step * distance / 10;
            for (double off : new double[] {-distance, distance}) {
                assertThat(model.predict(new double[] {x + off})[0])
                        .isCloseTo(Math.sqrt(Math.abs(x - cusp)), within(1e-3));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "proved, 1.09, 1, ''",
        "proved, 1, 0.99, states a bound",
        "proved, 1.09, 0.91, ''",
        "sampled, 1, 0.91, passes what it states",
        "sampled, 100, 1, passes what it states"
    })
    void aCertificateThatClaimsALittleTooMuchDoesNotVerify(String kind, double farther, double tighter, String reason) {
        Model model = EPSNET.build(
                onUnitInterval("exp(x)*sin(5*x)", 1e-4),
                BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.labelled(kind)));
        Certificate honest = model.certificate();
        EPSNET.verify(model);
        Certificate altered = new Certificate(
                honest.kind(),
                List.of(new Certificate.Bound(tighter * honest.bound(), false, Map.of())),
                farther * honest.distance(),
                honest.assumptions());
        assertThatThrownBy(() -> EPSNET.verify(rewritten(model, model.circuit(), altered)))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("does not verify")
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @EnumSource(Certificate.Kind.class)
    void aPromiseIsAtBestConditional(Certificate.Kind kind) {
        Certificate certificate = promised(kind, 1e-3, 1e-4).certificate();
        assertThat(certificate.kind()).isEqualTo(Certificate.Kind.CONDITIONAL);
        assertThat(certificate.assumptions()).singleElement().asString().contains("epsnet has not proved");
    }

    @Test
    void aPromiseMustMeetTheToleranceAndHoldAtItsDistance() {
        assertThatThrownBy(() -> promised(Certificate.Kind.CONDITIONAL, 1, 1e-4))
                .hasMessageContaining("does not meet the tolerance");
        assertThatThrownBy(() -> promised(Certificate.Kind.CONDITIONAL, 1e-3, 0.5))
                .hasMessageContaining("an assumption is false");
    }

    /** The network x, for the target x, from a construction that promises that certificate. */
    private static Model promised(Certificate.Kind kind, double bound, double distance) {
        record Promising(Circuit circuit, Optional<Certificate> promise) implements Construction, Construction.Draft {
            @Override
            public Optional<String> objection(Task task) {
                return Optional.empty();
            }

            @Override
            public Draft draft(Task task) {
                return this;
            }
        }
        Construction construction = new Promising(
                new CircuitBuilder(1).build(List.of(Affine.of(0))),
                Optional.of(new Certificate(
                        kind, List.of(new Certificate.Bound(bound, false, Map.of())), distance, List.of())));
        Plugin plugin = new OfferingPlugin(
                List.of(new Provider<>("promising", "", List.of(), settings -> construction)), List.of());
        return Epsnet.builder()
                .plugin(plugin)
                .create()
                .build(onUnitInterval("x", 1e-3).construction("promising"));
    }

    private static Plugin exporter(Function<Exportable, Edition> edition) {
        Exporter exporter = source -> new Exporter.Plan(edition.apply(source), out -> {});
        return new OfferingPlugin(List.of(), List.of(new Provider<>("empty", "", List.of(), settings -> exporter)));
    }

    private record OfferingPlugin(List<Provider<Construction>> constructions, List<Provider<Exporter>> exporters)
            implements Plugin {
        @Override
        public String name() {
            return "offer";
        }

        @Override
        public int apiVersion() {
            return API_VERSION;
        }
    }
}
