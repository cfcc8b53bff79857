package dev.epsnet.runtime.internal.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.hipparchus.util.MathArrays;
import org.junit.jupiter.api.Test;

/** Holds both ways of finding open patches to scoring every patch at every point. */
class PatchSelectorsTest {
    private static final int POINTS = 300;

    private record OpenPatch(int patch, int lane) {}

    @Property(seed = "1", tries = 60)
    void theyOpenJustThePatchesWithinReach(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 700) int patches,
            @ForAll @IntRange(min = 1, max = 14) int inputs,
            @ForAll boolean areDistances) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Affine> scores = Stream.generate(() -> point(random, inputs, 1))
                .limit(patches)
                .map(centre -> Affine.dense(
                        MathArrays.scale(2, centre),
                        areDistances ? -Vectors.dot(centre, centre) : random.nextGaussian()))
                .toList();
        double[] reaches = random.doubles(patches, -7, 0).map(Math::exp).toArray();
        double[][] points = Stream.generate(() -> point(random, inputs, random.nextBoolean() ? 1 : 30))
                .limit(POINTS)
                .toArray(double[][]::new);
        double[] best = Arrays.stream(points)
                .mapToDouble(point -> scores.stream()
                        .mapToDouble(score -> score.at(point))
                        .max()
                        .orElseThrow())
                .toArray();
        List<OpenPatch> expected = new ArrayList<>();
        for (int patch = 0; patch < patches; patch++) {
            for (int lane = 0; lane < POINTS; lane++) {
                if (best[lane] - scores.get(patch).at(points[lane]) < reaches[patch]) {
                    expected.add(new OpenPatch(patch, lane));
                }
            }
        }
        for (PatchSelector selector : List.of(
                new ExhaustiveSelector(scores, reaches, inputs), new IndexedSelector(scores, reaches, inputs))) {
            RegisterWorkspace workspace = new RegisterWorkspace(POINTS);
            assertThat(visits(selector, points, patches, workspace)).isEqualTo(expected);
            assertThat(workspace.best).containsExactly(best, within(1e-11));
        }
    }

    @Test
    void aPointWhoseSquareOverflowsStillFindsItsPatch() {
        List<Affine> scores = IntStream.range(0, 500)
                .mapToObj(centre -> Affine.dense(new double[] {2.0 * centre}, -1.0 * centre * centre))
                .toList();
        double[] reaches = new double[scores.size()];
        Arrays.fill(reaches, 0.5);
        double[][] points = {{1e200}, {Double.NaN}, {-1e200}};
        assertThat(visits(
                        new IndexedSelector(scores, reaches, 1),
                        points,
                        scores.size(),
                        new RegisterWorkspace(points.length)))
                .containsExactly(new OpenPatch(0, 2), new OpenPatch(499, 0));
    }

    private static List<OpenPatch> visits(
            PatchSelector selector, double[][] points, int patches, RegisterWorkspace workspace) {
        selector.select(
                Matrices.transposed(points),
                IntStream.range(0, points[0].length).toArray(),
                points.length,
                workspace);
        OpenPatches open = workspace.open;
        open.sortByPatch(patches);
        return IntStream.range(0, open.size())
                .mapToObj(visit -> new OpenPatch(open.patch(visit), open.lane(visit)))
                .toList();
    }

    /** Each coordinate spreads less than the one before, as in a fitted metric. */
    private static double[] point(SplittableRandom random, int inputs, double size) {
        return IntStream.range(0, inputs)
                .mapToDouble(input -> size * random.nextGaussian() / (1 + input))
                .toArray();
    }
}
