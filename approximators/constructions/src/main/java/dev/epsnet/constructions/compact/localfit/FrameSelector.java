package dev.epsnet.constructions.compact.localfit;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.linalg.PrincipalComponents;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the frame for a curved manifold: as few directions as keep its points well apart. */
public final class FrameSelector {

    /** Of the manifold. Round: varying it moved sizes by up to 10%. */
    private static final int SAMPLES = 300;

    /**
     * A projection may shrink no distance to less than this fraction of what it does to the typical one. Round: varying
     * it changed no size.
     */
    private static final double LEAST_STRETCH = 0.35;

    /**
     * Features are scaled to spread at least this fraction as far as the widest, whatever their units. Round: varying
     * it changed no size.
     */
    private static final double LEAST_SPREAD = 0.25;

    /**
     * A tube whose base spans more directions keeps its own coordinates. A round limit on the time spent finding them.
     */
    private static final int MOST_PRINCIPAL = 48;

    /**
     * From a site to its companion, as a fraction of a parameter's range. Round: varying it moved sizes by up to 1%.
     */
    private static final double NEARBY = 1e-3;

    /** Between the samples of a feature and its clamp. Round: varying it changed no size. */
    private static final double PADDING = 0.25;

    private FrameSelector() {}

    public static FeatureFrame choose(Task task) {
        ManifoldDomain domain = new ManifoldDomain(task.manifold());
        SplittableRandom random = new SplittableRandom(task.seed());
        // Each site has a close companion, so that the distances compared include those along tangents.
        List<double[]> points = domain.spreadSites(SAMPLES, random).stream()
                .flatMap(site -> Stream.of(site, domain.near(site, NEARBY, random)))
                .map(domain::coordinates)
                .toList();
        List<Interval> spans = ManifoldDomain.spans(points);
        List<Affine> directions = fewDirections(points, domain.dimension())
                .orElseGet(() ->
                        IntStream.range(0, spans.size()).mapToObj(Affine::of).toList());
        List<Interval> extents = directions.stream()
                .map(direction -> PrincipalChart.span(direction, points))
                .toList();
        double widest = extents.stream().mapToDouble(Interval::radius).max().orElseThrow();
        List<Affine> features = new ArrayList<>();
        List<Interval> limits = new ArrayList<>();
        for (int i = 0; i < directions.size(); i++) {
            Interval extent = extents.get(i);
            // A spread of some hundred units in the last place is only rounding.
            boolean constant = extent.radius() <= 1e-13 * extent.magnitude();
            double scale = constant ? 0 : 1 / Math.min(widest, extent.radius() / LEAST_SPREAD);
            features.add(directions.get(i).plus(-extent.middle()).times(scale));
            limits.add(Interval.ZERO.widen(scale * extent.radius() + PADDING));
        }
        return new FeatureFrame(
                features, limits, coordinate -> spans.get(coordinate).magnitude());
    }

    /** A frame that keeps all distances within the manifold's span, with room for its thickness and 1% more, as a tube needs. */
    public static FeatureFrame isometric(Task task) {
        ManifoldDomain domain = new ManifoldDomain(task.manifold());
        List<double[]> points = domain.spreadSites(2 * SAMPLES, new SplittableRandom(task.seed())).stream()
                .map(domain::coordinates)
                .toList();
        List<Interval> spans = ManifoldDomain.spans(points);
        List<double[]> principal = PrincipalComponents.directionsOf(points)
                .limit(Math.min(MOST_PRINCIPAL, spans.size()))
                .toList();
        List<Affine> directions = principal.isEmpty() || principal.size() == Math.min(MOST_PRINCIPAL, spans.size())
                ? IntStream.range(0, spans.size()).mapToObj(Affine::of).toList()
                : principal.stream()
                        .map(direction -> Affine.dense(direction, 0))
                        .toList();
        List<Interval> box = ManifoldExtent.of(domain).coordinates();
        double[] mean = Vectors.mean(points);
        List<Affine> features = directions.stream()
                .map(direction -> direction.plus(-direction.at(mean)))
                .toList();
        return new FeatureFrame(
                features,
                features.stream()
                        .map(feature ->
                                feature.over(box).widen(1.01 * task.manifold().thickness()))
                        .toList(),
                coordinate -> spans.get(coordinate).magnitude());
    }

    /** The leading principal directions, unless it takes about as many of them as there are coordinates. */
    private static Optional<List<Affine>> fewDirections(List<double[]> points, int dimension) {
        int coordinates = points.get(0).length;
        if (coordinates <= dimension + 1) {
            return Optional.empty();
        }
        double[] full = squaredDistances(points);
        double[] projected = new double[full.length];
        List<Affine> directions = new ArrayList<>();
        Iterator<double[]> principal = PrincipalComponents.directionsOf(points)
                .limit(coordinates / 2 + 1)
                .iterator();
        while ((directions.size() < dimension || !keepsApart(projected, full)) && principal.hasNext()) {
            double[] direction = principal.next();
            directions.add(Affine.dense(direction, 0));
            List<double[]> along = points.stream()
                    .map(point -> new double[] {Vectors.dot(point, direction)})
                    .toList();
            Vectors.addTo(projected, 1, squaredDistances(along));
        }
        return directions.isEmpty() || 2 * directions.size() > coordinates ? Optional.empty() : Optional.of(directions);
    }

    /** Those of each point to its companion, and to every other point's. */
    private static double[] squaredDistances(List<double[]> points) {
        int sites = points.size() / 2;
        double[] distances = new double[sites * (sites + 1) / 2];
        int pair = 0;
        for (int i = 0; i < sites; i++) {
            for (int j = 0; j <= i; j++) {
                distances[pair++] = Vectors.squaredDistance(points.get(2 * i), points.get(2 * j + 1));
            }
        }
        return distances;
    }

    private static boolean keepsApart(double[] projected, double[] full) {
        // Pairs that coincide but for rounding say nothing.
        DoubleSummaryStatistics stretches = IntStream.range(0, full.length)
                .filter(pair -> full[pair] > 1e-24 * full[1])
                .mapToDouble(pair -> Math.sqrt(projected[pair] / full[pair]))
                .summaryStatistics();
        return stretches.getMin() >= LEAST_STRETCH * stretches.getAverage();
    }
}
