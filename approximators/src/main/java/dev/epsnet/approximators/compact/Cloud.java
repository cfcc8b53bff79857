package dev.epsnet.approximators.compact;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.polynomial.Checks;
import dev.epsnet.manifolds.geometry.Sample;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples of a part of the manifold whose outline is known only by a test. It grows by scattering new samples around
 * the ones it has.
 *
 * @param halo samples just outside. Scattering from them finds slivers of the part that lie across the edge of a piece
 * @param spacing about the distance between neighbouring samples, as a fraction of a parameter's range
 * @param inside tests the frame's features
 */
record Cloud(
        TargetFunction function,
        Frame frame,
        List<Point> points,
        List<Site> halo,
        double spacing,
        Predicate<double[]> inside) {
    /** New samples land up to this many spacings from an old one, so that they fill the gaps and reach the outline. */
    private static final double SCATTER = 3;

    private static final double LONGER_STRIDES = 0.25;
    private static final double FINEST_STEP = 1.0 / 16;

    /** A site, with the frame's features and the target's values there. */
    record Point(Site site, double[] features, double[] values) {}

    static Cloud whole(Task task, Frame frame, int count) {
        TargetFunction function = new TargetFunction(task);
        Cloud empty = new Cloud(
                function, frame, List.of(), List.of(), function.domain().spacing(count), features -> true);
        List<Site> sites = function.domain().spreadSites(count, new SplittableRandom(task.seed()));
        return empty.with(sites.stream().map(empty::point).toList());
    }

    /** At most that many of the items, taken at steps that do not fall in with any pattern in their order. */
    static <T> List<T> thinned(List<T> items, int count) {
        if (items.size() <= count) {
            return items;
        }
        SplittableRandom random = new SplittableRandom(0);
        return IntStream.range(0, count)
                .mapToObj(i -> items.get((int) ((i + random.nextDouble()) * items.size() / count)))
                .toList();
    }

    Point point(Site site) {
        Sample sample = function.at(site);
        return new Point(site, frame.at(sample.coordinates()), sample.values());
    }

    List<double[]> features() {
        return points.stream().map(Point::features).toList();
    }

    /** The same part, with at most that many samples. */
    Cloud thinned(int count) {
        return count >= points.size()
                ? this
                : rescaled(thinned(points, count), thinned(halo, (int) ((long) halo.size() * count / points.size())));
    }

    /** The same part, with that many samples. */
    Cloud resized(int count, SplittableRandom random) {
        if (count <= points.size()) {
            return thinned(count);
        }
        List<Site> around = new ArrayList<>(halo);
        List<Point> grown = new ArrayList<>(points);
        grown.addAll(scatter(points, halo, count - points.size(), random, around::add));
        return rescaled(grown, around);
    }

    /** The same part, with that many more samples around some of its own. */
    Cloud crowdedAround(List<Point> parents, int count, SplittableRandom random) {
        return with(scatter(parents, List.of(), count, random, site -> {}));
    }

    private List<Point> scatter(
            List<Point> parents, List<Site> outerParents, int count, SplittableRandom random, Consumer<Site> outline) {
        List<Point> children = new ArrayList<>();
        while (children.size() < count) {
            int parent = random.nextInt(parents.size() + outerParents.size());
            Site start =
                    parent < parents.size() ? parents.get(parent).site() : outerParents.get(parent - parents.size());
            Point child = point(function.domain().near(start, stride(random), random));
            if (inside.test(child.features())) {
                children.add(child);
            } else if (parent < parents.size()) {
                children.add(byOutline(parents.get(parent), child.site(), outline));
            }
        }
        return children;
    }

    /** Now and then a long one, since the spacing is only an estimate and the part may reach farther than it suggests. */
    private double stride(SplittableRandom random) {
        double stride = SCATTER * spacing;
        while (stride < 1
                && random.nextDouble() < LONGER_STRIDES / function.domain().dimension()) {
            stride *= 4;
        }
        return stride;
    }

    /** The samples as checks in a chart. */
    Checks checks(List<Affine> chart, List<Tolerance> tolerances) {
        List<double[]> coordinates = new ArrayList<>(points.size());
        for (Point point : points) {
            double[] inChart = new double[chart.size()];
            for (int axis = 0; axis < inChart.length; axis++) {
                inChart[axis] = chart.get(axis).at(point.features());
            }
            coordinates.add(inChart);
        }
        return new Checks(coordinates, points.stream().map(Point::values).toList(), tolerances);
    }

    /** A point just inside, on the way to a site outside, since fits need many samples at their edges. */
    private Point byOutline(Point start, Site outside, Consumer<Site> outline) {
        Point reached = start;
        Site beyond = outside;
        for (double step = 1; step > FINEST_STEP; step /= 2) {
            Point middle = point(function.domain().between(reached.site(), beyond));
            if (inside.test(middle.features())) {
                reached = middle;
            } else {
                beyond = middle.site();
            }
        }
        outline.accept(beyond);
        return reached;
    }

    /**
     * The part where a test holds too.
     *
     * @param excesses for each sample, how far it is from passing the test: zero or less if it does
     */
    Cloud where(Predicate<double[]> test, double[] excesses) {
        List<Point> kept = IntStream.range(0, excesses.length)
                .filter(i -> excesses[i] <= 0)
                .mapToObj(points::get)
                .toList();
        // In any dimension, a halo with this many samples is about a spacing thick.
        double thickness = 2.0
                * function.domain().dimension()
                * Math.pow(kept.size(), 1 - 1.0 / function.domain().dimension());
        double[] sorted = excesses.clone();
        Arrays.sort(sorted);
        double reach = sorted[(int) Math.min(sorted.length - 1, kept.size() + thickness)];
        List<Site> around = IntStream.range(0, excesses.length)
                .filter(i -> excesses[i] > 0 && excesses[i] <= reach)
                .mapToObj(i -> points.get(i).site())
                .collect(Collectors.toCollection(ArrayList::new));
        halo.stream().filter(site -> test.test(point(site).features())).forEach(around::add);
        return new Cloud(function, frame, kept, around, spacing, test.and(inside));
    }

    Cloud with(List<Point> more) {
        return new Cloud(
                function, frame, Stream.concat(points.stream(), more.stream()).toList(), halo, spacing, inside);
    }

    private Cloud rescaled(List<Point> others, List<Site> around) {
        double crowding = Math.pow(
                (double) points.size() / others.size(), 1.0 / function.domain().dimension());
        return new Cloud(function, frame, others, around, spacing * crowding, inside);
    }
}
