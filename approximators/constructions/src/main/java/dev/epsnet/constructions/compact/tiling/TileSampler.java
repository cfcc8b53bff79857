package dev.epsnet.constructions.compact.tiling;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.papers.covering.ManifoldCovering;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldTangents;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * Draws samples of one tile. Each has a base point, on the manifold and within a ball about the tile's centre. On a tube
 * its inputs lie "above" that point: a step away along a normal. Only the few directions in which the manifold spreads
 * there can move the nearest point, so steps keep to those.
 */
final class TileSampler {

    /** Every sample within about this depth of two walls is taken. Round: varying it moved sizes by up to 5%. */
    private static final double KEPT_DEPTH = 0.06;

    /** Samples get no denser within this depth of a wall. Round: varying it moved sizes by up to 2%. */
    private static final double DENSEST_DEPTH = 0.02;

    /**
     * The ball grows until the tile's base points stay within this part of its radius. Round: it matters about as much
     * as the seed.
     */
    private static final double FILL = 0.95;

    /** Of the ball, in distances to the nearest centre. Round: it matters about as much as the seed. */
    private static final double FIRST_RADIUS = 0.85;

    /** The least factor by which it grows. Round: varying it moved sizes by up to 6%. */
    private static final double GROWTH = 1.2;

    /** Of the cells that cover the ball. Round: it matters about as much as the seed. */
    private static final int CELLS_PER_RADIUS = 2;

    /** For each dimension. Round: varying it moved sizes by up to 5%. */
    private static final int FIRST_POINTS = 200;

    /** The samples added around a miss. Round: varying it changed no size. */
    private static final int PER_MISS = 16;

    /** By dimension, from 1. Round: it matters about as much as the seed. */
    private static final int[] CORNERS_SOUGHT = {2, 10, 36, 80};

    /** Of the walk to a corner. Round: it matters about as much as the seed. */
    private static final int STEPS_TO_CORNER = 24;

    /** After a step that gains nothing. Round: varying it moved sizes by up to 5%. */
    private static final double STRIDE_DECAY = 0.88;

    /** Besides one to each side of the tube's wall. Round: it matters about as much as the seed. */
    private static final int STEPS_PER_BASE_POINT = 4;

    /**
     * A direction is left out if noise along it can move the target by no more than about this part of the tolerance.
     * Round: varying it changed no size.
     */
    private static final double NEGLIGIBLE = 0.01;

    /**
     * Drawing stops after this many times the draws that should be needed, as in a tile that has almost no room. Round:
     * varying it changed no size.
     */
    private static final int MOST_DRAWS = 200;

    private final VoronoiTiling tiling;
    private final Task task;
    private final FeatureFrame frame;
    private final TargetFunction function;
    private final double[] centre;
    private final TileWalls walls;
    private final int[] edgeAxes;
    private final SplittableRandom random;
    private final List<TilePoint> points = new ArrayList<>();
    private List<TilePoint> corners = List.of();
    private int byCorners;
    private double radius;
    private AreaSampler sampler;
    private double[] ballWidths = {};
    private List<double[]> directions = List.of();

    /**
     * One sample. All vectors are of the frame's features.
     *
     * @param tangents orthonormal; none off a tube
     */
    record TilePoint(Site site, double[] basePoint, double[][] tangents, double[] inputs, double[] values) {}

    /** Starts with a few samples, and some around each of the sites where an earlier fit missed. */
    TileSampler(VoronoiTiling tiling, int index, List<Site> misses) {
        this.tiling = tiling;
        this.task = tiling.task();
        this.frame = tiling.frame();
        this.function = new TargetFunction(task);
        this.centre = tiling.centres().get(index);
        this.walls = TileWalls.of(tiling, index);
        this.random = new SplittableRandom(task.seed() + index + ((long) misses.size() << Integer.SIZE));
        this.edgeAxes = function.domain().edgeAxes();
        this.radius = FIRST_RADIUS * walls.spacing();
        this.sampler = ball();
        sampleAfresh(misses);
        while (farthestBasePoint() > FILL * radius) {
            radius = Math.max(GROWTH * radius, farthestBasePoint() / FILL);
            sampler = ball();
            sampleAfresh(misses);
        }
    }

    private AreaSampler ball() {
        return new AreaSampler(
                function.domain(),
                frame,
                ManifoldCovering.around(
                        function.domain(), frame.features(), centre, radius, radius / CELLS_PER_RADIUS));
    }

    private void sampleAfresh(List<Site> misses) {
        ManifoldDomain domain = function.domain();
        ballWidths = IntStream.range(0, domain.dimension())
                .mapToDouble(sampler::width)
                .toArray();
        List<Site> sites = Stream.generate(() -> sampler.site(random))
                .limit((long) FIRST_POINTS * domain.dimension())
                .toList();
        directions = task.manifold().thickness() == 0
                ? List.of()
                : directions(sites.stream().map(function::at).toList());
        points.clear();
        sites.forEach(site -> offer(site, true));
        byCorners = 0;
        points(CORNERS_SOUGHT[domain.dimension() - 1]);
        double side = domain.relativeWidth(sampler.cellAt(0.5), domain.widestAxis(sampler.cellAt(0.5)));
        for (Site miss : misses) {
            offer(miss, false);
            IntStream.range(0, PER_MISS)
                    .forEach(each -> offer(domain.near(miss, side * Math.pow(STRIDE_DECAY, each), random), false));
        }
        int spread = points.size();
        corners = walkToCorners(TilePoint::basePoint, side);
        if (directions.size() > domain.dimension()) {
            // The base points show only the corners on the side of the tube where the tile is widest.
            walkToCorners(TilePoint::inputs, side);
        }
        byCorners = points.size() - spread;
    }

    private List<TilePoint> walkToCorners(Function<TilePoint, double[]> place, double side) {
        int count = CORNERS_SOUGHT[function.domain().dimension() - 1];
        return farthestFirst(List.copyOf(points), count, place).stream()
                .map(start -> corner(start, place, side / 2))
                .toList();
    }

    /** Walks away from the centre for as long as the tile allows, leaving samples on the way. Random ones rarely reach a corner. */
    private TilePoint corner(TilePoint start, Function<TilePoint, double[]> place, double firstStride) {
        double[] outward = MathArrays.ebeSubtract(place.apply(start), centre);
        BinaryOperator<TilePoint> farther =
                BinaryOperator.maxBy(Comparator.comparingDouble(point -> Vectors.dot(place.apply(point), outward)));
        TilePoint reached = start;
        double stride = firstStride;
        for (int step = 0; step < STEPS_TO_CORNER; step++) {
            int before = points.size();
            offer(function.domain().near(reached.site(), stride, random), false);
            TilePoint best = points.subList(before, points.size()).stream().reduce(reached, farther);
            stride *= best.equals(reached) ? STRIDE_DECAY : 1;
            reached = best;
        }
        return reached;
    }

    /** Up to that many of the points, each as far as can be from the centre and from those before it. */
    private List<TilePoint> farthestFirst(List<TilePoint> among, int count, Function<TilePoint, double[]> place) {
        List<double[]> places = among.stream().map(place).toList();
        double[] distances = places.stream()
                .mapToDouble(each -> Vectors.squaredDistance(each, centre))
                .toArray();
        List<TilePoint> chosen = new ArrayList<>();
        while (chosen.size() < Math.min(count, among.size())) {
            int farthest = IntStream.range(0, distances.length)
                    .reduce((best, i) -> distances[i] > distances[best] ? i : best)
                    .orElseThrow();
            chosen.add(among.get(farthest));
            Arrays.setAll(
                    distances,
                    i -> Math.min(distances[i], Vectors.squaredDistance(places.get(i), places.get(farthest))));
        }
        return chosen;
    }

    private List<double[]> directions(List<TargetSample> samples) {
        List<double[]> basePoints =
                samples.stream().map(sample -> frame.at(sample.coordinates())).toList();
        // Noise along a direction moves the nearest point by its size times the manifold's slope that way.
        double errorPerWidth = task.manifold().thickness()
                * variation(samples.stream().map(TargetSample::values).toList(), task.tolerances())
                / (radius * radius);
        List<double[]> found = new ArrayList<>();
        PrincipalComponents.directionsOf(basePoints)
                .takeWhile(direction -> found.size() < function.domain().dimension()
                        || errorPerWidth * span(basePoints, direction).width() >= NEGLIGIBLE)
                .forEachOrdered(found::add);
        return found;
    }

    /** The most that any output varies among those values, in tolerances. */
    static double variation(List<double[]> values, List<Tolerance> tolerances) {
        List<Interval> spans = ManifoldDomain.spans(values);
        return IntStream.range(0, spans.size())
                .mapToDouble(output -> spans.get(output).width()
                        / tolerances.get(output).at(spans.get(output).mignitude()))
                .max()
                .orElseThrow();
    }

    static Interval span(List<double[]> points, double[] direction) {
        DoubleSummaryStatistics along = points.stream()
                .mapToDouble(point -> Vectors.dot(point, direction))
                .summaryStatistics();
        return new Interval(along.getMin(), along.getMax());
    }

    /** Keeps those of a few inputs above the site that lie in the tile, or if it {@code thins} only some of those far from its walls. */
    private void offer(Site site, boolean thins) {
        Interruption.check();
        ManifoldDomain domain = function.domain();
        double[] basePoint = frame.at(domain.coordinates(site));
        if (directions.size() <= domain.dimension()) {
            if (takes(site, basePoint, thins)) {
                points.add(new TilePoint(
                        site,
                        basePoint,
                        tiling.tangents(site),
                        basePoint,
                        function.at(site).values()));
            }
            return;
        }
        double[][] tangents = tiling.tangents(site);
        double[][] normals = tangents.length == 0 ? tangents : normals(tangents);
        double[] values = null;
        for (double[] inputs : normals.length == 0 ? List.<double[]>of() : above(basePoint, normals, tangents)) {
            if (takes(site, inputs, thins)) {
                values = values == null ? function.at(site).values() : values;
                points.add(new TilePoint(site, basePoint, tangents, inputs, values));
            }
        }
    }

    /** The directions that matter, less their tangential parts. */
    private double[][] normals(double[][] tangents) {
        return directions.stream()
                .skip(tangents.length)
                .map(direction -> ManifoldTangents.without(tangents, direction))
                .toArray(double[][]::new);
    }

    /**
     * Some inputs above a base point that lie in the tile. A tile widens toward one side of the tube, so above the base points of its
     * corners it is a sliver under the tube's wall, which random steps miss. A fit that left out those base points would clamp
     * them.
     */
    private List<double[]> above(double[] basePoint, double[][] normals, double[][] tangents) {
        double[] toWall = toWall(normals);
        List<double[]> steps = new ArrayList<>(List.of(toWall, MathArrays.scale(-1, toWall)));
        for (int each = 0; each < STEPS_PER_BASE_POINT; each++) {
            steps.add(MathArrays.scale(share(normals.length), toWall(normals)));
        }
        List<double[]> inside = steps.stream()
                .map(step -> MathArrays.ebeAdd(basePoint, step))
                .filter(inputs -> walls.depths(inputs).least() >= 0)
                .toList();
        return inside.isEmpty()
                ? walls.pulledIn(basePoint, tangents, task.manifold().thickness()).stream()
                        .toList()
                : inside;
    }

    /** A step to the tube's wall in a random direction. */
    private double[] toWall(double[][] normals) {
        double[] step = new double[centre.length];
        for (double[] normal : normals) {
            Vectors.addTo(step, random.nextGaussian(), normal);
        }
        return MathArrays.scale(task.manifold().thickness() / MathArrays.safeNorm(step), step);
    }

    /** The length of a point of a sphere with one more dimension, seen from the side: these are densest near 1 as Chebyshev nodes do. */
    private double share(int dimensions) {
        double seen = 0;
        for (int each = 0; each < dimensions; each++) {
            seen += Math.pow(random.nextGaussian(), 2);
        }
        return Math.sqrt(seen / (seen + Math.pow(random.nextGaussian(), 2)));
    }

    /** Takes inputs that lie in the tile, with a chance that rises toward its walls and corners, as Chebyshev nodes do. */
    private boolean takes(Site site, double[] inputs, boolean thins) {
        TileWalls.WallDepths depths = walls.depths(inputs);
        double[] parameters = site.parameters();
        for (int axis : edgeAxes) {
            Interval range = function.domain().piece(0).parameters().get(axis).range();
            double fromEdge = Math.min(parameters[axis] - range.low(), range.high() - parameters[axis]);
            depths = depths.with(2 * fromEdge / ballWidths[axis]);
        }
        double chance = KEPT_DEPTH / Math.sqrt((depths.least() + DENSEST_DEPTH) * (depths.next() + DENSEST_DEPTH));
        return depths.least() >= 0
                && (!thins || (depths.least() == 1 && walls.toOthers().isEmpty()) || random.nextDouble() < chance);
    }

    private double farthestBasePoint() {
        return points.stream()
                .mapToDouble(point -> MathArrays.distance(point.basePoint(), centre))
                .max()
                .orElse(0);
    }

    /** The samples, once there are at least that many besides those by the corners. */
    List<TilePoint> points(int count) {
        for (long draws = (long) MOST_DRAWS * count; points.size() < count + byCorners && draws > 0; draws--) {
            offer(sampler.site(random), true);
        }
        return Collections.unmodifiableList(points);
    }

    /** A ball of this radius about the centre holds the base point of every input in the tile. */
    double radius() {
        return Math.max(radius, farthestBasePoint() / FILL);
    }

    /** On a tube, the orthonormal directions that matter here, the tangents' first. */
    List<double[]> directions() {
        return directions;
    }

    /** New centres that would take the outer part of this tile: one to each side along each axis, but none near its own. */
    List<double[]> subdivision() {
        List<double[]> basePoints = points.stream().map(TilePoint::basePoint).toList();
        double least = farthestBasePoint() / 4;
        return VoronoiTiling.centresAmong(basePoints, 2 * function.domain().dimension() + 1).stream()
                .filter(other -> MathArrays.distance(other, centre) > least)
                .toList();
    }

    /** Sites by the tile's corners: 3d of them, which on a surface is the six of a hexagon. */
    List<Site> outline() {
        return farthestFirst(corners, 3 * function.domain().dimension(), TilePoint::basePoint).stream()
                .map(TilePoint::site)
                .toList();
    }
}
