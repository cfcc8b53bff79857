package dev.epsnet.approximators.mosaic;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.charts.Frame;
import dev.epsnet.manifolds.cloud.Centres;
import dev.epsnet.manifolds.cloud.Neighbours;
import dev.epsnet.manifolds.cloud.Vectors;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Tangents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * A division of the frame's features by their nearest centre. Adding centres only takes from the tiles that there are,
 * so what was fitted to one stays good.
 */
record Tiling(Task task, Frame frame, List<double[]> centres) {
    /** A tile matters out to this gap, in squares of the distance between the two closest centres. */
    static final double MARGIN = 0.005;

    private static final int SAMPLES_PER_CENTRE = 12;

    /** About that many tiles of even size. */
    static Tiling even(Task task, Frame frame, int count) {
        Domain domain = new Domain(task.manifold());
        int samples = SAMPLES_PER_CENTRE * Math.max(count, 32);
        Scatter scatter = new Scatter(domain, frame, domain.cells(samples / 2));
        List<double[]> fractions =
                Domain.spreadFractions(samples, domain.dimension(), new SplittableRandom(task.seed()));
        List<double[]> points = IntStream.range(0, samples)
                .mapToObj(i -> frame.at(
                        domain.coordinates(scatter.cellAt((i + 0.5) / samples).at(fractions.get(i)))))
                .toList();
        return new Tiling(task, frame, centresAmong(points, count));
    }

    /** Centres that are themselves among the points, so that the walls between them stand upright on the manifold. */
    static List<double[]> centresAmong(List<double[]> points, int count) {
        Neighbours neighbours = new Neighbours(points);
        return Centres.of(points, count).stream()
                .map(mean -> neighbours.nearest(mean, 1)[0])
                .distinct()
                .map(points::get)
                .toList();
    }

    Tiling with(List<double[]> more) {
        return new Tiling(
                task, frame, Stream.concat(centres.stream(), more.stream()).toList());
    }

    /** From one centre to each of the others, nearest first. */
    List<double[]> stepsFrom(int tile) {
        return IntStream.range(0, centres.size())
                .filter(other -> other != tile)
                .mapToObj(other -> MathArrays.ebeSubtract(centres.get(other), centres.get(tile)))
                .sorted(Comparator.comparingDouble(step -> Vectors.dot(step, step)))
                .toList();
    }

    /** Orthonormal, in the features. There are none off a tube, or where the parameters give none. */
    double[][] tangents(Site site) {
        Optional<double[][]> own =
                task.manifold().thickness() == 0 ? Optional.empty() : Tangents.frame(new Domain(task.manifold()), site);
        return own.stream().flatMap(Arrays::stream).map(frame::ofDirection).toArray(double[][]::new);
    }

    /** Whether some input above the foot is at least as close to the tile's centre as to the rival's. */
    boolean winsAbove(double[] foot, double[][] tangents, int tile, int rival) {
        double[] own = centres.get(tile);
        double[] other = centres.get(rival);
        double apartAlongNormals = MathArrays.safeNorm(Tangents.without(tangents, MathArrays.ebeSubtract(own, other)));
        return Vectors.squaredDistance(foot, own) - Vectors.squaredDistance(foot, other)
                <= 2 * task.manifold().thickness() * apartAlongNormals;
    }

    /** Affine in the features and highest for the nearest centre, in the units of {@link #MARGIN}. */
    List<Affine> scores() {
        Neighbours neighbours = new Neighbours(centres);
        double closest = centres.stream()
                .mapToDouble(centre ->
                        Vectors.squaredDistance(centre, centres.get(neighbours.nearest(centre, 2)[1])))
                .min()
                .orElseThrow();
        return centres.stream()
                .map(centre ->
                        Affine.dense(centre, -Vectors.dot(centre, centre) / 2).times(1 / closest))
                .toList();
    }

    /** The lowest colour for each tile that none before it has whose ball on the manifold meets its own. */
    List<Integer> colours(List<Double> radii) {
        List<Integer> colours = new ArrayList<>();
        for (int tile = 0; tile < centres.size(); tile++) {
            Interruption.check();
            BitSet taken = new BitSet();
            for (int other = 0; other < tile; other++) {
                if (MathArrays.distance(centres.get(tile), centres.get(other)) < radii.get(tile) + radii.get(other)) {
                    taken.set(colours.get(other));
                }
            }
            colours.add(taken.nextClearBit(0));
        }
        return colours;
    }
}
