package dev.epsnet.approximators.compact;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.Sample;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples of a part of the manifold whose outline is known only by a test. It grows by scattering new samples around
 * the ones it has.
 *
 * @param spacing about the distance between neighbouring samples, as a fraction of a parameter's range
 * @param inside tests the frame's features
 */
record Cloud(TargetFunction function, Frame frame, List<Point> points, double spacing, Predicate<double[]> inside) {
    /** New samples land up to this many spacings from an old one, so that they fill the gaps and reach the outline. */
    private static final double SCATTER = 1.5;

    private static final int TRIES_PER_SAMPLE = 20;

    /** A site, with the frame's features and the target's values there. */
    record Point(Site site, double[] features, double[] values) {}

    static Cloud whole(Task task, Frame frame, int count) {
        TargetFunction function = new TargetFunction(task);
        Cloud empty = new Cloud(function, frame, List.of(), function.domain().spacing(count), features -> true);
        List<Site> sites = function.domain().spreadSites(count, new SplittableRandom(task.seed()));
        return empty.with(sites.stream().map(empty::point).toList());
    }

    /** At most that many of the items, taken at even steps that do not fall in with any pattern in their order. */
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

    /** The same part, with about that many samples. */
    Cloud resized(int count, SplittableRandom random) {
        if (count <= points.size()) {
            return rescaled(thinned(points, count));
        }
        List<Point> grown = new ArrayList<>(points);
        for (int attempt = 0; grown.size() < count && attempt < TRIES_PER_SAMPLE * count; attempt++) {
            Site parent = points.get(attempt % points.size()).site();
            Point point = point(function.domain().near(parent, SCATTER * spacing, random));
            if (inside.test(point.features())) {
                grown.add(point);
            }
        }
        return rescaled(grown);
    }

    /** The part where the test holds too. */
    Cloud where(Predicate<double[]> test) {
        return new Cloud(
                function,
                frame,
                points.stream().filter(point -> test.test(point.features())).toList(),
                spacing,
                test.and(inside));
    }

    Cloud with(List<Point> more) {
        return new Cloud(
                function, frame, Stream.concat(points.stream(), more.stream()).toList(), spacing, inside);
    }

    private Cloud rescaled(List<Point> others) {
        double crowding = Math.pow(
                (double) points.size() / others.size(), 1.0 / function.domain().dimension());
        return new Cloud(function, frame, others, spacing * crowding, inside);
    }
}
