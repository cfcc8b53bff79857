package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spec.Spec;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Valid input past a stated limit is out of reach, and input that no limit would admit is bad. */
class LimitsTest {
    private static final Problem LINE = ModelFixtures.onUnitInterval("x", 0.1);
    private static final Problem GRID = LINE.construction("taylor-grid").functionClass("sobolev:2");
    private static final Problem ATLAS =
            on(Manifolds.sphere(1)).construction("taylor-atlas").functionClass("sobolev:2");

    private static Problem on(Spec manifold) {
        return Problem.on(manifold).target("x1").epsilon(0.1);
    }

    private static Problem onBox(int inputs) {
        return on(Manifolds.box(Manifold.numbered(inputs).stream()
                .map(name -> Manifolds.range(name, 0, 1))
                .toList()));
    }

    private static Problem onCurve(int inputs) {
        return on(Manifolds.parametric(List.of(Manifolds.range("t", 0, 1)), Collections.nCopies(inputs, "t")));
    }

    private static Problem withOutputs(List<String> names) {
        return Problem.on(ModelFixtures.UNIT_INTERVAL)
                .targets(names, x -> new double[names.size()])
                .epsilon(0.1);
    }

    static Stream<Arguments> pastALimit() {
        return Stream.of(
                arguments("255", on(Manifolds.sphere(256))),
                arguments("255", on(Manifolds.sphere(1).with("dimension", 1e12))),
                arguments("65,536", on(Manifolds.embedded(Manifolds.sphere(1), 65_537))),
                arguments("4,194,304", on(Manifolds.embedded(Manifolds.sphere(64), 65_536))),
                arguments("65,536", onBox(65_537)),
                arguments("65,536", onCurve(65_537)),
                arguments("4,096", withOutputs(Manifold.numbered(4_097))),
                arguments("up to 4 dimensions", onBox(5).construction("compact")),
                arguments("1,000,000", ModelFixtures.onUnitInterval("x" + " ".repeat(1_000_000) + "+1", 0.1)),
                arguments("200 deep", ModelFixtures.onUnitInterval("(".repeat(201) + "x" + ")".repeat(201), 0.1)),
                arguments("1e140", ModelFixtures.onUnitInterval("1e141*x", 1e139)),
                arguments("limit is 12", GRID.functionClass("sobolev:13")),
                arguments("limit is 12", GRID.functionClass("holder:12.5")),
                arguments("limit is 27", GRID.option("teeth", 28)),
                arguments("limit is 2,147", GRID.option("grid", 3e9)),
                arguments("20,000", ATLAS.option("charts", 20_001)));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("pastALimit")
    void aProblemPastALimitIsOutOfReach(String limit, Problem problem) {
        assertThatThrownBy(() -> ModelFixtures.EPSNET.build(problem))
                .isInstanceOf(OutOfReachException.class)
                .hasMessageContaining(limit);
    }

    static Stream<Problem> malformed() {
        return Stream.of(
                on(Manifolds.sphere(0)),
                on(Manifolds.sphere(1).with("dimension", 300.5)),
                on(Manifolds.embedded(Manifolds.sphere(2), 2)),
                onBox(0),
                onCurve(0),
                GRID.functionClass("holder:-1"),
                GRID.option("teeth", -1));
    }

    @ParameterizedTest
    @MethodSource("malformed")
    void aMalformedSizeIsBadInput(Problem problem) {
        assertThatThrownBy(() -> ModelFixtures.EPSNET.build(problem)).isInstanceOf(BadInputException.class);
    }

    @Test
    void aHugeValueInDataIsOutOfReachButOneThatIsNoNumberIsBad() {
        assertThatThrownBy(() -> Dataset.of(List.of("x"), new double[][] {{-1e101}}))
                .isInstanceOf(OutOfReachException.class);
        assertThatThrownBy(() -> Dataset.of(List.of("x"), new double[][] {{Double.NaN}}))
                .isInstanceOf(BadInputException.class);
    }
}
