package dev.epsnet.constructions.compact;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.Subsampling;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples of a part of the manifold whose outline is known only by a test. It grows by scattering new samples around
 * the ones it has.
 *
 * @param justOutside sites just outside the part. New samples near them find any of it that lies in another piece
 * @param size about the part's width, as a fraction of a parameter's range
 * @param inside tests the frame's features
 */
record RegionSamples(
        TargetFunction function,
        FeatureFrame frame,
        List<RegionPoint> points,
        List<Site> justOutside,
        double size,
        Predicate<double[]> inside) {

    /**
     * Samples that are added around another land up to this many spacings from it. Round: varying it moved sizes by up
     * to 13%.
     */
    private static final double NEARBY_SPACINGS = 3;

    /**
     * New samples take strides of which this fraction leave the part, to even out clumps and fill holes. Round: it
     * matters about as much as the seed.
     */
    private static final double STRAYING = 0.2;

    /** The fraction of the samples that count as worst. Round: varying it moved sizes by up to 6%. */
    static final double WORST = 0.02;

    /** The fraction of the samples that is added around the worst. Round: it matters about as much as the seed. */
    private static final double ADDED = 0.2;

    /** To measure how many leave the part. Round: it matters about as much as the seed. */
    private static final int TRIAL_STRIDES = 60;

    /** To find the part's outline. Round: varying it moved sizes by up to 5%. */
    private static final int BISECTIONS = 4;

    /** A site, with the frame's features and the target's values there. */
    record RegionPoint(Site site, double[] features, double[] values) {}

    static RegionSamples whole(Task task, FeatureFrame frame, int count) {
        TargetFunction function = new TargetFunction(task);
        RegionSamples empty = new RegionSamples(function, frame, List.of(), List.of(), 1, features -> true);
        List<Site> sites = function.domain().spreadSites(count, new SplittableRandom(task.seed()));
        return empty.with(sites.stream().map(empty::point).toList());
    }

    RegionPoint point(Site site) {
        TargetSample sample = function.at(site);
        return new RegionPoint(site, frame.at(sample.coordinates()), sample.values());
    }

    List<double[]> features() {
        return points.stream().map(RegionPoint::features).toList();
    }

    /** The same part, with at most that many samples. */
    RegionSamples thinned(int count) {
        return new RegionSamples(
                function,
                frame,
                Subsampling.thinned(points, count),
                Subsampling.thinned(justOutside, count / 2),
                size,
                inside);
    }

    /** The same part, with that many samples spread evenly, as its division needs. */
    RegionSamples evenlySampled(int count, SplittableRandom random) {
        return resized(count, false, random);
    }

    /** The same part, with that many samples of which many are on its outline, as a fit needs. */
    RegionSamples sampledToFit(int count, SplittableRandom random) {
        return resized(count, true, random);
    }

    /** The same part, with that many more samples around some of its own. */
    RegionSamples denserAround(List<RegionPoint> parents, int count, SplittableRandom random) {
        double spacing = size * Math.pow(points.size(), -1.0 / dimension());
        List<RegionPoint> children = new ArrayList<>();
        while (children.size() < count) {
            RegionPoint parent = parents.get(random.nextInt(parents.size()));
            RegionPoint child = near(parent.site(), NEARBY_SPACINGS * spacing, random);
            children.add(inside.test(child.features()) ? child : byOutline(parent, child.site()));
        }
        return with(children);
    }

    /** The same part, with more samples around those at which the series do worst. The checks are of these samples. */
    RegionSamples denserAtWorst(CheckPoints checks, List<ChebyshevSeries> series, int count, SplittableRandom random) {
        List<RegionPoint> worst = checks.worst(series, (int) (WORST * count)).stream()
                .map(points::get)
                .toList();
        return denserAround(worst, (int) (ADDED * count), random);
    }

    private RegionSamples resized(int count, boolean onOutline, SplittableRandom random) {
        if (count <= points.size()) {
            return thinned(count);
        }
        double stride = stride(random);
        List<RegionPoint> grown = new ArrayList<>(points);
        List<Site> around = new ArrayList<>(justOutside);
        while (grown.size() < count) {
            int parent = random.nextInt(points.size() + justOutside.size());
            boolean fromInside = parent < points.size();
            RegionPoint child = near(
                    fromInside ? points.get(parent).site() : justOutside.get(parent - points.size()), stride, random);
            if (inside.test(child.features())) {
                grown.add(child);
            } else if (fromInside && onOutline) {
                grown.add(byOutline(points.get(parent), child.site()));
            } else if (fromInside) {
                around.add(child.site());
            }
        }
        return new RegionSamples(function, frame, grown, around, stride * dimension() / (2 * STRAYING), inside);
    }

    /** Measures the stride, since an estimate from counts of samples drifts as parts are divided again and again. */
    private double stride(SplittableRandom random) {
        double longest = 2 * STRAYING / dimension();
        double stride = size * longest;
        while (stride < longest && straying(stride, random) < STRAYING / 2) {
            stride *= 2;
        }
        while (straying(stride, random) > 2 * STRAYING) {
            stride /= 2;
        }
        return stride;
    }

    private double straying(double stride, SplittableRandom random) {
        long strays = random.ints(TRIAL_STRIDES, 0, points.size())
                .mapToObj(parent -> near(points.get(parent).site(), stride, random))
                .filter(child -> !inside.test(child.features()))
                .count();
        return (double) strays / TRIAL_STRIDES;
    }

    private RegionPoint near(Site site, double stride, SplittableRandom random) {
        return point(function.domain().near(site, stride, random));
    }

    /** A point just inside, on the way to a site outside. */
    private RegionPoint byOutline(RegionPoint start, Site outside) {
        RegionPoint reached = start;
        Site beyond = outside;
        for (int step = 0; step < BISECTIONS; step++) {
            RegionPoint middle = point(function.domain().between(reached.site(), beyond));
            if (inside.test(middle.features())) {
                reached = middle;
            } else {
                beyond = middle.site();
            }
        }
        return reached;
    }

    /** The samples as checks in a chart. */
    CheckPoints checks(List<Affine> chart, List<Tolerance> tolerances) {
        return new CheckPoints(
                CheckPoints.inChart(chart, features()),
                points.stream().map(RegionPoint::values).toList(),
                tolerances,
                dimension());
    }

    /**
     * The part where a test holds too.
     *
     * @param excesses for each sample, how far it is from passing the test: zero or less if it does
     */
    RegionSamples where(Predicate<double[]> test, double[] excesses) {
        List<RegionPoint> kept = IntStream.range(0, excesses.length)
                .filter(i -> excesses[i] <= 0)
                .mapToObj(points::get)
                .toList();
        // A cube of n samples has 2d faces of n^(1 - 1/d) each, so this many make a layer one sample thick.
        double thickness = 2.0 * dimension() * Math.pow(kept.size(), 1 - 1.0 / dimension());
        double[] sorted = excesses.clone();
        Arrays.sort(sorted);
        double reach = sorted[(int) Math.min(sorted.length - 1, kept.size() + thickness)];
        Stream<Site> newlyOutside = IntStream.range(0, excesses.length)
                .filter(i -> excesses[i] > 0 && excesses[i] <= reach)
                .mapToObj(i -> points.get(i).site());
        Stream<Site> stillNear =
                justOutside.stream().filter(site -> test.test(point(site).features()));
        double share = Math.pow((double) kept.size() / points.size(), 1.0 / dimension());
        return new RegionSamples(
                function, frame, kept, Stream.concat(newlyOutside, stillNear).toList(), size * share, test.and(inside));
    }

    RegionSamples with(List<RegionPoint> more) {
        return new RegionSamples(
                function, frame, Stream.concat(points.stream(), more.stream()).toList(), justOutside, size, inside);
    }

    private int dimension() {
        return function.domain().dimension();
    }
}
