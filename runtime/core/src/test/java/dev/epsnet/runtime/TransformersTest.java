package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Division;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.number.Interval;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both transformers: their explicit weights against plain arithmetic and against the fast evaluator. */
class TransformersTest {
    private static final Epsnet EPSNET = ModelFixtures.EPSNET;

    /** The same weights, with no word of which pair each head is for. */
    static Network withoutLinks(Network network) {
        List<Layer> layers = new ArrayList<>(network.layers());
        layers.replaceAll(layer -> layer instanceof Attention attention
                ? new Attention(
                        attention.tokens(),
                        attention.weighting(),
                        attention.memory(),
                        attention.mask(),
                        attention.heads().stream()
                                .map(head -> new Attention.Head(
                                        head.query(), head.key(), head.value(), head.written(), Optional.empty()))
                                .toList())
                : layer);
        return new Network(network.inputs(), layers);
    }

    @Property(seed = "1", tries = 60)
    void arithmeticIsExactButForRounding(
            @ForAll @DoubleRange(min = -3, max = 3) double x,
            @ForAll @DoubleRange(min = 0.5, max = 4) double y,
            @ForAll @IntRange(max = 11) int exponent) {
        CircuitBuilder builder = new CircuitBuilder(2);
        Affine first = builder.inputs().get(0);
        Affine second = builder.inputs().get(1);
        Circuit circuit = builder.build(List.of(
                first.plus(1, second),
                first.times(-2).plus(7),
                builder.product(first, 3, second, 4, 1e-9),
                builder.square(first, 3, 1e-9),
                builder.power(first.times(0.5), 1.5, exponent, 1e-9),
                new Division(new Interval(0.5, 4), 1e-11)
                        .quotients(builder, List.of(first), second, 6, 1e-11)
                        .get(0)));
        double[] expected = {x + y, 7 - 2 * x, x * y, x * x, Math.pow(x / 2, exponent), x / y};
        for (String backbone : List.of("narrow-transformer", "transformer", "deep-relu")) {
            Realisation network = EPSNET.realise(circuit, List.of(new Interval(-3, 3), new Interval(0.5, 4)), backbone);
            assertThat(network.at(x, y))
                    .containsExactly(expected, within(backbone.equals("deep-relu") ? 1.1e-9 : 1e-10));
            assertThat(LiteralEvaluator.evaluate(withoutLinks(network.network()), new double[] {x, y}))
                    .containsExactly(network.at(x, y), within(1e-12));
        }
    }

    static Stream<Problem> problems() {
        Problem sphere = Problem.on(Manifolds.embedded(Manifolds.sphere(2), 7))
                .target("sin(3*x1) + x2*x3")
                .target("g", "exp(x3)")
                .epsilon(1e-4);
        Problem wave = Problem.on(Manifolds.box(Manifolds.range("x", 0, 1), Manifolds.range("y", 0, 900)))
                .target("sin(20*x)*cos(y/200)")
                .epsilon(1e-3);
        return Stream.of(
                sphere.construction("compact").backbone("transformer"),
                sphere.construction("compose").backbone("transformer"),
                wave.construction("compact").backbone("transformer"),
                ModelFixtures.onUnitInterval("abs(x - 0.3) + sin(90*x)", 1e-5)
                        .construction("compose")
                        .backbone("transformer"),
                sphere.epsilon(1e-2).construction("compact").backbone("narrow-transformer"),
                wave.construction("compose").backbone("narrow-transformer"),
                ModelFixtures.onUnitInterval("sin(x)", 1e-3)
                        .construction("taylor-grid")
                        .functionClass("sobolev:3")
                        .backbone("narrow-transformer"));
    }

    @ParameterizedTest
    @MethodSource("problems")
    void theFastPathIsTheLiteralNetwork(Problem problem, @TempDir Path folder) {
        EPSNET.save(EPSNET.build(problem), folder.resolve("m.epsnet"));
        Model model = EPSNET.load(folder.resolve("m.epsnet"));
        assertThat(model.certificate().kind()).isEqualTo(Certificate.Kind.SAMPLED);
        assertThat(model.recipe().details().entries()).containsKeys("blocks", "heads", "tokens", "width");
        assertThat(ModelFixtures.worstSampledError(model, problem, 3_000))
                .isLessThan(problem.tolerances().get(0).amount());
        double[][] points =
                ModelFixtures.points(problem, model.recipe().backbone().name().equals("transformer") ? 2_000 : 100);
        double[][] literal = model.predictLiterally(points);
        double[][] fast = model.predict(points);
        IntStream.range(0, points.length).forEach(i -> assertThat(literal[i]).containsExactly(fast[i], within(1e-9)));
    }

    /** Two gates, one with fewer colours than there are tokens, and inputs right on their seams. */
    @Test
    void patchesAreFetchedByColourAndBlendedAtSeams() {
        CircuitBuilder builder = new CircuitBuilder(1);
        Affine sum = steps(builder, 6, 3).plus(10, steps(builder, 4, 2));
        Realisation network = EPSNET.realise(builder.build(List.of(sum)), List.of(new Interval(0, 5)), "transformer");
        assertThat(network.details().get("tokens").number()).isEqualTo(3);
        for (double x = 0; x <= 5; x += 0.25) {
            double nearest = x % 1 == 0.5 ? x : Math.rint(x);
            assertThat(network.at(x)[0]).isCloseTo(nearest * x + 10 * Math.min(3, nearest) * x, within(1e-9));
        }
    }

    /** The input times the nearest of the first whole numbers. */
    private static Affine steps(CircuitBuilder builder, int count, int colours) {
        CircuitBuilder body = new CircuitBuilder(1);
        Family family = body.family(List.of(body.varyingMultiple(Affine.of(0))), count, patch -> new double[] {patch});
        Gate gate = new Gate.Nearest(
                IntStream.range(0, count)
                        .mapToObj(centre -> Affine.dense(new double[] {centre}, -centre * centre / 2.0))
                        .toList(),
                0.01,
                List.of(new Interval(0, 25)),
                IntStream.range(0, count).mapToObj(patch -> patch % colours).toList());
        return builder.patches(builder.inputs(), gate, List.of(family)).get(0);
    }

    @Test
    void aPairThatCannotWorkNamesThoseThatCan() {
        Problem problem = ModelFixtures.onUnitInterval("x^2", 1e-2).backbone("transformer");
        assertThatThrownBy(() -> EPSNET.build(problem.construction("bumps")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "backbones that can are: deep-relu, narrow-transformer.",
                        "suit transformer are: compact, compose.");
        assertThatThrownBy(() -> EPSNET.build(problem.activation("leaky-relu")))
                .hasMessageContainingAll("relu", "deep-relu");
    }
}
