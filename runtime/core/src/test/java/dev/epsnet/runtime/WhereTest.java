package dev.epsnet.runtime;

import static dev.epsnet.runtime.Manifolds.range;
import static dev.epsnet.runtime.Manifolds.where;
import static dev.epsnet.runtime.ModelFixtures.EPSNET;
import static dev.epsnet.runtime.ModelFixtures.points;
import static dev.epsnet.runtime.ModelFixtures.worstError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Piece;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.model.BuiltModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Domains that inequalities cut down. */
class WhereTest {
    private static final Spec SQUARE = Manifolds.box(range("x", -1, 1), range("y", -1, 1));
    private static final Spec DISC = where(SQUARE, "x^2 + y^2 <= 1");

    private static Problem dome(Spec manifold) {
        return Problem.on(manifold).target("log(1.2 - x^2 - y^2)").epsilon(1e-2);
    }

    private static double[][] around(DoubleFunction<double[]> curve) {
        return IntStream.range(0, 360)
                .mapToObj(degree -> curve.apply(Math.toRadians(degree)))
                .toArray(double[][]::new);
    }

    private static double[][] circle(double radius) {
        return around(angle -> new double[] {radius * Math.cos(angle), radius * Math.sin(angle)});
    }

    @ParameterizedTest
    @ValueSource(strings = {"compose", "compact"})
    void aSavedModelCoversTheRegionAndItsBoundaryAlone(String construction, @TempDir Path folder) {
        Problem problem = dome(DISC).construction(construction);
        EPSNET.save(EPSNET.build(problem), folder.resolve("dome.epsnet"));
        Model model = EPSNET.load(folder.resolve("dome.epsnet"));

        assertThat(model.inputs()).containsExactly("x", "y");
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.PROVED);
        EPSNET.verify(model);
        for (double[][] inside : List.of(circle(1), points(problem, 500))) {
            assertThat(List.of(inside)).allMatch(model::inDomain).allMatch(p -> Math.hypot(p[0], p[1]) < 1 + 1e-15);
            assertThat(worstError(model, inside, p -> Math.log(1.2 - p[0] * p[0] - p[1] * p[1])))
                    .isLessThanOrEqualTo(model.certificate().bound());
        }
        assertThat(List.of(circle(1 + 1.5 * model.certificate().distance()))).noneMatch(model::inDomain);
    }

    /** The target's pole lies just beyond a wavy boundary, and a line cuts off some more. */
    @ParameterizedTest
    @CsvSource({"compose,1", "compose,2", "compose,3", "compose,4", "compact,5", "compact,6"})
    void boundsHoldAtAndNearRandomBoundaries(String construction, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] c = random.doubles(5, -0.5, 0.5).toArray();
        String wave = "(x - %s)^2 + y^2 + %s*sin(3*x + y) + %s*x*y".formatted(c[0], c[1] / 2, c[2]);
        ToDoubleFunction<double[]> level =
                p -> Math.pow(p[0] - c[0], 2) + p[1] * p[1] + c[1] / 2 * Math.sin(3 * p[0] + p[1]) + c[2] * p[0] * p[1];
        Problem problem = Problem.on(where(SQUARE, "wave < 0.6", "%s*x + y >= %s".formatted(c[3], c[4] - 0.5)))
                .define("wave", wave)
                .target("1/(0.8 - wave) + x*y")
                .epsilon(2e-2)
                .construction(construction);
        Model model = EPSNET.build(problem);

        List<double[]> near = new ArrayList<>();
        for (double[] start : points(problem, 400)) {
            double angle = random.nextDouble(2 * Math.PI);
            double[] point = start;
            for (double step = 1; step > 1e-13; step /= 2) {
                double[] p = {point[0] + step * Math.cos(angle), point[1] + step * Math.sin(angle)};
                if (Math.max(Math.abs(p[0]), Math.abs(p[1])) <= 1
                        && level.applyAsDouble(p) <= 0.6
                        && c[3] * p[0] + p[1] >= c[4] - 0.5) {
                    point = p;
                    near.add(p);
                }
            }
        }
        assertThat(near).allMatch(model::inDomain);
        assertThat(worstError(
                        model, near.toArray(double[][]::new), p -> 1 / (0.8 - level.applyAsDouble(p)) + p[0] * p[1]))
                .isLessThanOrEqualTo(model.certificate().bound());
    }

    /** The strip that is let in is far too narrow for samples to find, so it is the proof that must refuse. */
    @ParameterizedTest
    @CsvSource({"compose,x^2 + y^2 <= 1.1", "compact,x^2 + y^2 <= 1.1", "compose,STRIP", "compact,STRIP"})
    void aModelWhoseRegionIsLoosenedDoesNotVerify(String construction, String loosened) {
        BuiltModel model = (BuiltModel) EPSNET.build(dome(DISC).construction(construction));
        Problem looser = dome(where(
                        SQUARE,
                        loosened.replace("STRIP", "min(x^2 + y^2 - 1, abs(x - 0.77) + abs(y - 0.75) - 1e-6) <= 0")))
                .construction(construction);
        Model forged = new BuiltModel(
                model.contents(),
                looser,
                model.proof(),
                ((BuiltModel) EPSNET.build(looser.target("x"))).manifold(),
                model.backbone(),
                model.activation(),
                Workers.SERIAL);

        assertThatThrownBy(() -> EPSNET.verify(forged))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("does not verify");
    }

    @Test
    void aTargetMayReachTheEdgeOfItsOwnDomainOnTheBoundary() {
        Model model = EPSNET.build(Problem.on(where(SQUARE, "x >= y"))
                .target("sqrt(x - y)")
                .epsilon(1e-2)
                .construction("compose"));
        double[][] diagonal = around(angle -> new double[] {Math.cos(angle), Math.cos(angle)});

        assertThat(List.of(diagonal)).allMatch(model::inDomain);
        assertThat(worstError(model, diagonal, p -> 0)).isLessThanOrEqualTo(1e-2);
        assertThat(model.inDomain(new double[] {0, 0.01})).isFalse();
    }

    @Test
    void sharpCornersAreCoveredAndWhatLiesBeyondThemIsNot() {
        Model model = EPSNET.build(Problem.on(where(SQUARE, "0.1 + 0.3*x <= y <= 0.12 + 0.5*x"))
                .target("x*y")
                .epsilon(1e-2));

        assertThat(model.inDomain(new double[] {-0.1, 0.07})).isTrue();
        assertThat(model.inDomain(new double[] {1, 0.62})).isTrue();
        double past = 2 * model.certificate().distance();
        assertThat(model.inDomain(new double[] {-0.1 - past, 0.07 - 0.4 * past}))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"compose", "compact"})
    void aParametricManifoldNeedsCoordinatesOnlyInside(String construction) {
        Spec cap = where(
                Manifolds.parametric(
                        List.of(range("u", -1, 1), range("v", -1, 1)), List.of("u", "v", "sqrt(1 - u^2 - v^2)")),
                "x3 >= 0.6");
        Model model = EPSNET.build(Problem.on(cap).target("x1/x3").epsilon(1e-2).construction(construction));
        double[][] rim = around(angle -> new double[] {0.8 * Math.cos(angle), 0.8 * Math.sin(angle), 0.6});

        assertThat(List.of(rim)).allMatch(model::inDomain);
        assertThat(worstError(model, rim, p -> p[0] / p[2])).isLessThanOrEqualTo(1e-2);
        assertThat(model.inDomain(new double[] {0.96, 0, 0.28})).isFalse();
        assertThat(model.inDomain(new double[] {1, 1, 0})).isFalse();
    }

    @Test
    void anEmbeddedRegionKeepsItsConstraints() {
        Problem problem = dome(Manifolds.embedded(DISC, 5));
        Model model = EPSNET.build(problem, BuildOptions.DEFAULTS.withCertificate(Certificate.Kind.SAMPLED));
        Manifold manifold = ((BuiltModel) model).manifold();

        assertThat(List.of(circle(1))).allMatch(p -> model.inDomain(manifold.lift(p)));
        assertThat(List.of(circle(1.01))).noneMatch(p -> model.inDomain(manifold.lift(p)));
    }

    @ParameterizedTest
    @CsvSource({
        "x + y >= 3, The domain is empty",
        "x == y, must be formulas with <",
        "x <, must be formulas with <",
        "x < 1 and y > 0, an item of its own",
        "x < z, unknown name 'z'",
        "x^2 + y^2 <= 1.3, has no finite value"
    })
    void badInequalitiesAreRefused(String inequality, String message) {
        assertThatThrownBy(() -> EPSNET.build(dome(where(SQUARE, inequality))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aRegionThatIsTooThinToSampleIsRefused() {
        assertThatThrownBy(() -> EPSNET.build(dome(where(SQUARE, "x <= y <= x + 1e-9"))))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining("too thin to sample");
    }

    @Test
    void whatCannotFollowConstraintsObjects() {
        Plugin uncutting = new Plugin() {
            @Override
            public String name() {
                return "uncutting";
            }

            @Override
            public List<Provider<Manifold>> manifolds() {
                return List.of(new Provider<>("copy", "a copy", List.of(Option.required("base", "it")), settings -> {
                    Piece piece = settings.manifold("base").pieces().get(0);
                    return () -> List.of(new Piece(piece.parameters(), piece.coordinates()));
                }));
            }
        };
        Epsnet epsnet = Epsnet.builder().plugin(uncutting).create();

        for (Problem problem : List.of(
                dome(DISC).construction("taylor-grid").functionClass("sobolev:2"),
                dome(DISC).construction("bumps").functionClass("holder:1"),
                dome(Manifolds.tube(DISC, 0.1)),
                dome(Manifolds.ofType("copy").with("base", DISC)))) {
            assertThatThrownBy(() -> epsnet.build(problem)).hasMessageContainingAll("cannot follow", "'where'");
        }
    }

    @Test
    void aModelOfAWholeBoxDoesNotMentionConstraints() {
        BuiltModel model =
                (BuiltModel) EPSNET.build(Problem.on(SQUARE).target("x").epsilon(1));

        assertThat(model.recipe().toString()).contains("variables").doesNotContain("where");
    }
}
