package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.manifolds.cloud.KMeans;
import dev.epsnet.manifolds.cloud.NearestNeighbours;
import dev.epsnet.manifolds.cloud.SquaredDistances;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.linalg.Vectors;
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
record VoronoiTiling(Task task, FeatureFrame frame, List<double[]> centres) {

    /**
     * A tile is open out to this gap, in squares of the distance between the two closest centres: well inside its fit.
     */
    static final double MARGIN = TileWalls.OVERLAP / 10;

    /** For k-means. Round: it matters about as much as the seed. */
    private static final int SAMPLES_PER_CENTRE = 12;

    /** Fewer centres get the samples of this many. Round: it matters about as much as the seed. */
    private static final int LEAST_CENTRES = 32;

    /** About that many tiles of even size. */
    static VoronoiTiling even(Task task, FeatureFrame frame, int count) {
        ManifoldDomain domain = new ManifoldDomain(task.manifold());
        int samples = SAMPLES_PER_CENTRE * Math.max(count, LEAST_CENTRES);
        AreaSampler sampler = new AreaSampler(domain, frame, domain.cells(samples / 2));
        List<double[]> fractions =
                ManifoldDomain.spreadFractions(samples, domain.dimension(), new SplittableRandom(task.seed()));
        List<double[]> points = IntStream.range(0, samples)
                .mapToObj(i -> frame.at(
                        domain.coordinates(sampler.cellAt((i + 0.5) / samples).at(fractions.get(i)))))
                .toList();
        return new VoronoiTiling(task, frame, centresAmong(points, count));
    }

    /** Centres that are themselves among the points, so that the walls between them stand upright on the manifold. */
    static List<double[]> centresAmong(List<double[]> points, int count) {
        NearestNeighbours neighbours = new NearestNeighbours(points);
        return KMeans.even(points, count).stream()
                .map(mean -> neighbours.nearest(mean, 1)[0])
                .distinct()
                .map(points::get)
                .toList();
    }

    VoronoiTiling with(List<double[]> more) {
        return new VoronoiTiling(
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
        Optional<double[][]> own = task.manifold().thickness() == 0
                ? Optional.empty()
                : ManifoldTangents.frame(new ManifoldDomain(task.manifold()), site);
        return own.stream().flatMap(Arrays::stream).map(frame::ofDirection).toArray(double[][]::new);
    }

    /** Whether some input above the base point is at least as close to the tile's centre as to the rival's. */
    boolean winsAbove(double[] basePoint, double[][] tangents, int tile, int rival) {
        double[] own = centres.get(tile);
        double[] other = centres.get(rival);
        double apartAlongNormals =
                MathArrays.safeNorm(ManifoldTangents.without(tangents, MathArrays.ebeSubtract(own, other)));
        return Vectors.squaredDistance(basePoint, own) - Vectors.squaredDistance(basePoint, other)
                <= 2 * task.manifold().thickness() * apartAlongNormals;
    }

    /** Affine in the features and highest for the nearest centre, in the units of {@link #MARGIN}. */
    List<Affine> scores() {
        NearestNeighbours neighbours = new NearestNeighbours(centres);
        double closest = centres.stream()
                .mapToDouble(centre ->
                        Vectors.squaredDistance(centre, centres.get(neighbours.nearest(centre, 2)[1])))
                .min()
                .orElseThrow();
        return centres.stream()
                .map(centre -> SquaredDistances.score(centre, new double[centre.length])
                        .times(1 / closest))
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
