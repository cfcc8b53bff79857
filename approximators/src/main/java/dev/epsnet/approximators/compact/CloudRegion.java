package dev.epsnet.approximators.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.polynomial.Checks;
import dev.epsnet.approximators.polynomial.Polynomial;
import dev.epsnet.approximators.series.Series;
import dev.epsnet.manifolds.geometry.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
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
    private static final int[] MAX_DEGREES = {48, Integer.getInteger("maxdeg", 26), 14, 10};

    private static final int[] TRIAL_DEGREES = {16, 10, 6, 4};
    private static final int[] SAMPLES_TO_SPLIT = {1_000, 5_000, 15_000, 30_000};

    private static final int SEEDS_PER_DIMENSION = 300;
    private static final int POINTS_PER_TERM = Integer.getInteger("ppt", 12);
    private static final int LEAST_POINTS = 400;
    private static final int POINTS_PER_TRIAL_TERM = 6;
    private static final int PARTS_TRIED = 6;
    private static final int LEAST_POINTS_PER_PART = 25;
    private static final double SMALLEST_SPACING = 1e-15;

    static CloudRegion whole(Task task, Frame frame) {
        return new CloudRegion(
                task, Cloud.whole(task, frame, SAMPLES_TO_SPLIT[task.manifold().dimension() - 1]), List.of(), false);
    }

    private int dimension() {
        return task.manifold().dimension();
    }

    private int maxDegree() {
        return MAX_DEGREES[dimension() - 1];
    }

    @Override
    public Outcome resolve() {
        SplittableRandom random = new SplittableRandom(task.seed() + landmark().hashCode());
        Forecast whole = forecast(seeds, random);
        Optional<Split> split = Optional.empty();
        if (whole.degree() <= 1.15 * maxDegree()) {
            split = isForecast ? split : split(whole, weights(whole.degree()), random);
            Optional<Patch> patch = split.isPresent() ? Optional.empty() : fit(whole, random);
            if (patch.isPresent()) {
                return patch.get();
            }
        }
        return split.or(() -> split(whole, Double.POSITIVE_INFINITY, random))
                .orElseThrow(() -> Region.unresolvable(task, landmark()));
    }

    private Optional<Patch> fit(Forecast forecast, SplittableRandom random) {
        int degree = (int) Math.min(maxDegree(), Math.ceil(forecast.degree()) + Integer.getInteger("extra", 1));
        while (true) {
            Cloud cloud = seeds.resized(
                            Math.max(LEAST_POINTS, POINTS_PER_TERM * LeastSquares.size(dimension(), degree)), random)
                    .with(misses);
            List<Affine> chart = Chart.of(cloud.features(), dimension());
            Checks checks = checks(cloud, chart);
            List<Series> series = new LeastSquares(checks, degree).sparse();
            double excess = checks.excess(series);
            if (Boolean.getBoolean("trace"))
                System.err.printf("fit forecast %.1f degree %d excess %.2f%n", forecast.degree(), degree, excess);
            Optional<Polynomial> polynomial = excess > 1.3 ? Optional.empty() : Polynomial.of(series, checks);
            if (polynomial.isPresent()) {
                return Optional.of(new Patch(chart, polynomial.get()));
            }
            double more = Math.max(1, Math.log(excess) / forecast.fallPerDegree());
            if (degree == maxDegree() || degree + more > 1.15 * maxDegree()) {
                return Optional.empty();
            }
            degree = (int) Math.min(maxDegree(), degree + Math.ceil(more));
        }
    }

    private Checks checks(Cloud cloud, List<Affine> chart) {
        List<double[]> coordinates = new ArrayList<>();
        for (Cloud.Point point : cloud.points()) {
            double[] inChart = new double[chart.size()];
            Arrays.setAll(inChart, axis -> chart.get(axis).at(point.features()));
            coordinates.add(inChart);
        }
        return new Checks(
                coordinates, cloud.points().stream().map(Cloud.Point::values).toList(), task.tolerances());
    }

    /** Extends the fall in error between two low degrees until it meets the tolerance. */
    private Forecast forecast(Cloud part, SplittableRandom random) {
        int high = TRIAL_DEGREES[dimension() - 1];
        int low = high / 2;
        Cloud cloud = part.resized(POINTS_PER_TRIAL_TERM * LeastSquares.size(dimension(), high), random);
        Checks checks = checks(cloud, Chart.of(cloud.features(), dimension()));
        double atLow = checks.excess(new LeastSquares(checks, low).rough());
        if (atLow <= 1) {
            return new Forecast(low, 1, atLow);
        }
        double atHigh = Math.max(1e-3, checks.excess(new LeastSquares(checks, high).rough()));
        double fall = Math.max(0.01, Math.log(atLow / atHigh) / (high - low));
        return new Forecast(high + Math.log(atHigh) / fall, fall, atHigh);
    }

    /** About what a patch of that degree costs: a square for each basis polynomial and product, and the coefficients. */
    private double weights(double degree) {
        if (degree > maxDegree()) {
            return (1 << dimension()) * weights(0.7 * maxDegree());
        }
        int products = dimension() == 1 ? 0 : LeastSquares.size(dimension() - 1, (int) (0.6 * degree));
        return 60
                + 60 * (dimension() * Math.max(0, degree - 1) + products)
                + LeastSquares.size(dimension(), (int) degree);
    }

    /** The cheapest split forecast, if it beats that size. Counts grow until they have twice failed to help. */
    private Optional<Split> split(Forecast whole, double toBeat, SplittableRandom random) {
        if (seeds.spacing() < SMALLEST_SPACING) {
            return Optional.empty();
        }
        Cloud cloud = seeds.resized(SAMPLES_TO_SPLIT[dimension() - 1], random);
        Voronoi best = null;
        double least = toBeat;
        boolean isSound = Double.isFinite(toBeat);
        int setbacks = 0;
        for (int parts = 2;
                setbacks < 2 && parts * LEAST_POINTS_PER_PART <= cloud.points().size();
                parts = nextCount(parts)) {
            task.requireAffordable(isSound ? 0 : parts * weights(3));
            Optional<Voronoi> division = Voronoi.of(cloud.features(), parts);
            if (division.isEmpty()) {
                break;
            }
            double[] degrees = trialDegrees(cloud, division.get(), random.nextLong());
            double weights = division.get().scores().size()
                    * Arrays.stream(degrees).map(this::weights).average().orElseThrow();
            if (Boolean.getBoolean("trace"))
                System.err.printf(
                        "parts %d weights %.0f %s%n",
                        parts,
                        weights,
                        Arrays.toString(
                                Arrays.stream(degrees).mapToInt(d -> (int) d).toArray()));
            // A count at which most parts must split again is kept only for want of a better one.
            boolean mostFit = 2
                            * Arrays.stream(degrees)
                                    .filter(degree -> degree <= maxDegree())
                                    .count()
                    >= degrees.length;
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
        List<Region> regions = new ArrayList<>();
        for (int part = 0; part < best.scores().size(); part++) {
            Cloud inside = cloud.where(best.part(part));
            regions.add(new CloudRegion(
                    task,
                    inside.resized(Math.min(inside.points().size(), SEEDS_PER_DIMENSION * dimension()), random),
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

    private double[] trialDegrees(Cloud cloud, Voronoi division, long seed) {
        List<Integer> parts = Cloud.thinned(
                IntStream.range(0, division.scores().size()).boxed().toList(), PARTS_TRIED);
        return task
                .workers()
                .map(parts, part -> forecast(cloud.where(division.part(part)), new SplittableRandom(seed + part)))
                .stream()
                .mapToDouble(Forecast::degree)
                .toArray();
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

    /**
     * What low-degree fits say of a part.
     *
     * @param degree about the one that meets the tolerance
     * @param fallPerDegree in the logarithm of the error
     * @param excess how many times too large the error of the last fit was
     */
    private record Forecast(double degree, double fallPerDegree, double excess) {}
}
