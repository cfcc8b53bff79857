package dev.epsnet.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Realiser;
import dev.epsnet.api.spi.Task;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.backbones.deeprelu.DeepReluBackbone;
import dev.epsnet.constructions.sampled.SampledCheck;
import dev.epsnet.proof.ErrorVerdict;
import dev.epsnet.runtime.internal.eval.FastEvaluator;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors in corners of patches that are too small for samples to hit. */
class TubeWallTest {
    private static final double MARGIN = 1e-7;

    /** Where three patches meet on the unit sphere. */
    private static final double[] CORNER = {2.0 / 7, 3.0 / 7, 6.0 / 7};

    private static final List<Affine> SCORES = List.of(
            Affine.dense(new double[] {3, 0, 0}, 0),
            Affine.dense(new double[] {0, 2, 0}, 0),
            Affine.dense(new double[] {0, 0, 1}, 0));

    private static final Realiser REALISER = new Realiser() {
        @Override
        public UnaryOperator<double[][]> function(Circuit circuit) {
            return new FastEvaluator(circuit, new DeepReluBackbone(), Workers.SERIAL)::evaluate;
        }

        @Override
        public boolean wantsSharedWiring() {
            return false;
        }
    };

    private static Circuit threePatches() {
        CircuitBuilder patch = new CircuitBuilder(3);
        Family zero = Family.of(patch.build(List.of(Affine.constant(0))));
        CircuitBuilder builder = new CircuitBuilder(3);
        return builder.build(builder.patches(
                builder.inputs(), new Gate.Nearest(SCORES, MARGIN, List.of(Interval.UNIT)), List.of(zero, zero, zero)));
    }

    /** Whether the point is at that distance from the origin, and at the tip of the part where the patch is only open. */
    private static boolean isAtTip(double[] point, double height, int patch) {
        double[] scores = SCORES.stream().mapToDouble(score -> score.at(point)).toArray();
        return Math.abs(point[2] - height * CORNER[2]) < 1e-5
                && Arrays.stream(scores)
                                .map(score -> (score - scores[patch]) / MARGIN)
                                .filter(gap -> gap > 0.4 && gap < 0.6)
                                .count()
                        == 2;
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0", "1.5, 1", "1.5, 2"})
    void theSearchFindsAnErrorAtTheTipOfAPatchOnEitherWall(double height, int patch) {
        Task task = new Task(
                ModelFixtures.manifold(Manifolds.tube(Manifolds.sphere(2), 0.5)),
                new Target.BlackBox(List.of("f"), x -> new double[] {0}),
                List.of(Tolerance.absolute(0.1)),
                Optional.empty(),
                1_000,
                0,
                REALISER,
                Workers.SERIAL,
                Progress.NONE);
        UnaryOperator<double[][]> network = points -> Arrays.stream(points)
                .map(point -> new double[] {isAtTip(point, height, patch) ? 1 : 0})
                .toArray(double[][]::new);
        assertThat(new SampledCheck(task, threePatches(), network, List.of()).certify(1))
                .isInstanceOfSatisfying(
                        ErrorVerdict.Failed.class,
                        failed -> assertThat(task.manifold()
                                        .pieces()
                                        .get(failed.misses().get(0).piece())
                                        .coordinates()
                                        .evaluate(failed.misses().get(0).parameters()))
                                .containsExactly(CORNER, within(1e-5)));
    }

    @Test
    void aThickTubeHoldsOnTheWallThatFacesTheAxisOfATorus() {
        Model model = ModelFixtures.EPSNET.build(Problem.on(Manifolds.tube(Manifolds.torus(2, 1), 0.7))
                .target("x3")
                .epsilon(1e-3));
        assertThat(model.predict(new double[] {-0.3988, -0.2726, 0.7673})[0]).isCloseTo(0.451365, within(1e-3));
    }
}
