package dev.epsnet.approximators.compact;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.charts.Frame;
import dev.epsnet.approximators.charts.Thinning;
import dev.epsnet.manifolds.geometry.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A part of a curved manifold, fitted by least squares in a chart. Cheap fits of low degree forecast what a part would
 * cost, and the forecasts choose how many parts to split into.
 *
 * @param seeds a few samples, from which more are grown when needed
 * @param misses samples where an earlier attempt failed
 * @param isForecast whether a forecast has already found this part to be of a good size
 */
record CloudRegion(Task task, Cloud seeds, List<Cloud.Point> misses, boolean isForecast) implements Region {
    /** By dimension, from 1. */
    private static final int[] SAMPLES_TO_SPLIT = {1_000, 5_000, 15_000, 30_000};

    private static final int SEEDS_PER_DIMENSION = 300;
    private static final int LEAST_WEIGHTS = 100;
    private static final int PARTS_TRIED = 6;
    private static final int LEAST_POINTS_PER_PART = 25;
    private static final double SMALLEST_SIZE = 1e-13;

    static CloudRegion whole(Task task, Frame frame) {
        return new CloudRegion(
                task, Cloud.whole(task, frame, SAMPLES_TO_SPLIT[task.manifold().dimension() - 1]), List.of(), false);
    }

    /** Whether a forecast finds one flat chart to be enough for the whole manifold. */
    static boolean mayBeOnePatch(Task task, Frame frame) {
        Cloud seeds =
                Cloud.whole(task, frame, SEEDS_PER_DIMENSION * task.manifold().dimension());
        return Forecast.of(task, seeds, new SplittableRandom(task.seed())).isWithinReach();
    }

    private int dimension() {
        return task.manifold().dimension();
    }

    @Override
    public Outcome resolve() {
        SplittableRandom random = new SplittableRandom(task.seed() + landmark().hashCode());
        Forecast whole = Forecast.of(task, seeds, random);
        Optional<Split> split = Optional.empty();
        if (whole.isWithinReach()) {
            split = isForecast ? split : split(whole, whole.weights(), random);
            Optional<Patch> patch =
                    split.isPresent() ? Optional.empty() : ChartFit.patch(task, seeds, misses, whole, random);
            if (patch.isPresent()) {
                return patch.get();
            }
        }
        return split.or(() -> split(whole, Double.POSITIVE_INFINITY, random))
                .orElseThrow(() -> Region.unresolvable(task, landmark()));
    }

    /** The cheapest split forecast, if it beats that size. Counts grow until they have twice failed to help. */
    private Optional<Split> split(Forecast whole, double toBeat, SplittableRandom random) {
        if (seeds.size() < SMALLEST_SIZE) {
            return Optional.empty();
        }
        Cloud cloud = seeds.evenlySampled(SAMPLES_TO_SPLIT[dimension() - 1], random);
        Voronoi best = null;
        double least = toBeat;
        boolean isSound = Double.isFinite(toBeat);
        int setbacks = 0;
        for (int parts = 2;
                setbacks < 2 && parts * LEAST_POINTS_PER_PART <= cloud.points().size();
                parts = nextCount(parts)) {
            task.requireAffordable(isSound ? 0 : (double) parts * LEAST_WEIGHTS * dimension());
            Optional<Voronoi> division = Voronoi.of(cloud.features(), parts);
            if (division.isEmpty()) {
                break;
            }
            List<Forecast> trials = trials(cloud, division.get(), random.nextLong());
            double weights = division.get().scores().size()
                    * trials.stream().mapToDouble(Forecast::weights).average().orElseThrow();
            // A count at which most parts must split again is kept only for want of a better one.
            boolean mostFit =
                    2 * trials.stream().filter(Forecast::isWithinReach).count() >= trials.size();
            if (!isSound || (mostFit && weights < least)) {
                best = division.get();
                least = weights;
                isSound = mostFit;
                setbacks = 0;
            } else {
                setbacks++;
            }
        }
        if (best == null) {
            return Optional.empty();
        }
        IntFunction<Cloud> parts = best.divide(cloud);
        List<Region> regions = new ArrayList<>();
        for (int part = 0; part < best.scores().size(); part++) {
            Cloud inside = parts.apply(part);
            regions.add(new CloudRegion(
                    task,
                    inside.thinned(SEEDS_PER_DIMENSION * dimension()),
                    misses.stream()
                            .filter(miss -> inside.inside().test(miss.features()))
                            .toList(),
                    true));
        }
        return Optional.of(new Split(best.scores(), Voronoi.MARGIN, regions, (long) (least / 2), whole.excess()));
    }

    /** 2, 3, 4, 6, 8, 12, 16 and so on. */
    private static int nextCount(int parts) {
        return Integer.bitCount(parts) == 1 ? parts * 3 / 2 : parts * 4 / 3;
    }

    private List<Forecast> trials(Cloud cloud, Voronoi division, long seed) {
        List<Integer> parts = Thinning.thinned(
                IntStream.range(0, division.scores().size()).boxed().toList(), PARTS_TRIED);
        IntFunction<Cloud> clouds = division.divide(cloud);
        return task.workers()
                .map(parts, part -> Forecast.of(task, clouds.apply(part), new SplittableRandom(seed + part)));
    }

    @Override
    public boolean covers(Site site) {
        return seeds.inside().test(seeds.point(site).features());
    }

    @Override
    public Region refined(List<Site> sites) {
        List<Cloud.Point> more = sites.stream().map(seeds::point).toList();
        return new CloudRegion(
                task.tightened(TIGHTENING),
                seeds.with(more),
                Stream.concat(misses.stream(), more.stream()).toList(),
                true);
    }

    @Override
    public List<Interval> bounds() {
        List<Interval> spans = Domain.spans(seeds.features());
        double padding = spans.stream().mapToDouble(Interval::width).max().orElseThrow();
        return spans.stream().map(span -> span.widen(padding)).toList();
    }

    @Override
    public Site landmark() {
        return seeds.points().get(0).site();
    }
}
