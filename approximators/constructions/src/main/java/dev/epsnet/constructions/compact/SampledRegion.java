package dev.epsnet.constructions.compact;

import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.Subsampling;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A part of a curved manifold, fitted by least squares in a chart. Cheap fits of low degree forecast what a part would
 * cost, and the forecasts choose how many parts to split into.
 *
 * @param seeds a few samples, from which more are grown when needed
 * @param misses samples where an earlier attempt failed
 * @param isForecast whether a forecast has already found this part to be of a good size
 */
record SampledRegion(Task task, RegionSamples seeds, List<RegionSamples.RegionPoint> misses, boolean isForecast)
        implements ManifoldRegion {

    /** By dimension, from 1. Round: it matters about as much as the seed. */
    private static final int[] SAMPLES_TO_SPLIT = {1_000, 5_000, 15_000, 30_000};

    /** The samples that a part keeps. Round: it matters about as much as the seed. */
    private static final int SEEDS_PER_DIMENSION = 300;

    /** Limits the parts of one split. Round: varying it changed no size. */
    private static final int LEAST_POINTS_PER_PART = 25;

    /** A part this narrow spans only some hundreds of floating-point numbers. */
    private static final double SMALLEST_SIZE = 1e-13;

    static SampledRegion whole(Task task, FeatureFrame frame) {
        return new SampledRegion(
                task,
                RegionSamples.whole(
                        task, frame, SAMPLES_TO_SPLIT[task.manifold().dimension() - 1]),
                List.of(),
                false);
    }

    /** Whether a forecast finds one flat chart to be enough for the whole manifold. */
    static boolean mayBeOnePatch(Task task, FeatureFrame frame) {
        RegionSamples seeds = RegionSamples.whole(
                task, frame, SEEDS_PER_DIMENSION * task.manifold().dimension());
        return PatchCostForecast.of(task, seeds, new SplittableRandom(task.seed()))
                .isWithinReach();
    }

    private int dimension() {
        return task.manifold().dimension();
    }

    @Override
    public RegionOutcome resolve() {
        SplittableRandom random = new SplittableRandom(task.seed() + landmark().hashCode());
        PatchCostForecast whole = PatchCostForecast.of(task, seeds, random);
        Optional<RegionSplit> split = Optional.empty();
        if (whole.isWithinReach()) {
            split = isForecast ? split : split(whole, whole.weights(), random);
            Optional<FittedPatch> patch =
                    split.isPresent() ? Optional.empty() : CurvedPatchFit.patch(task, seeds, misses, whole, random);
            if (patch.isPresent()) {
                return patch.get();
            }
        }
        return split.or(() -> split(whole, Double.POSITIVE_INFINITY, random))
                .orElseThrow(() -> ManifoldRegion.unresolvable(task, landmark()));
    }

    /** The cheapest split forecast, if it beats that size. Counts grow until they have twice failed to help. */
    private Optional<RegionSplit> split(PatchCostForecast whole, double toBeat, SplittableRandom random) {
        if (seeds.size() < SMALLEST_SIZE) {
            return Optional.empty();
        }
        RegionSamples samples = seeds.evenlySampled(SAMPLES_TO_SPLIT[dimension() - 1], random);
        VoronoiScores best = null;
        double least = toBeat;
        boolean bestFits = Double.isFinite(toBeat);
        int failures = 0;
        for (int parts = 2;
                failures < 2
                        && parts * LEAST_POINTS_PER_PART <= samples.points().size();
                parts = nextCount(parts)) {
            task.requireAffordable(bestFits ? 0 : parts * whole.leastWeights());
            Optional<VoronoiScores> division = VoronoiScores.of(samples.features(), parts);
            if (division.isEmpty()) {
                break;
            }
            List<PatchCostForecast> trials = trials(samples, division.get(), random.nextLong());
            double weights = division.get().scores().size()
                    * trials.stream()
                            .mapToDouble(PatchCostForecast::weights)
                            .average()
                            .orElseThrow();
            // A count at which most parts must split again is kept only for want of a better one.
            boolean mostFit =
                    2 * trials.stream().filter(PatchCostForecast::isWithinReach).count() >= trials.size();
            if (!bestFits || (mostFit && weights < least)) {
                best = division.get();
                least = weights;
                bestFits = mostFit;
                failures = 0;
            } else {
                failures++;
            }
        }
        if (best == null) {
            return Optional.empty();
        }
        IntFunction<RegionSamples> parts = best.divide(samples);
        List<ManifoldRegion> regions = new ArrayList<>();
        for (int part = 0; part < best.scores().size(); part++) {
            RegionSamples inside = parts.apply(part);
            regions.add(new SampledRegion(
                    task,
                    inside.thinned(SEEDS_PER_DIMENSION * dimension()),
                    misses.stream()
                            .filter(miss -> inside.inside().test(miss.features()))
                            .toList(),
                    true));
        }
        // A forecast may be too high, and this figure only serves to refuse a task, so it is halved.
        return Optional.of(
                new RegionSplit(best.scores(), VoronoiScores.MARGIN, regions, (long) (least / 2), whole.excess(), 0));
    }

    /** 2, 3, 4, 6, 8, 12, 16 and so on. */
    private static int nextCount(int parts) {
        return Integer.bitCount(parts) == 1 ? parts * 3 / 2 : parts * 4 / 3;
    }

    private List<PatchCostForecast> trials(RegionSamples samples, VoronoiScores division, long seed) {
        List<Integer> parts = Subsampling.trialParts(division.scores().size());
        IntFunction<RegionSamples> divided = division.divide(samples);
        return task.workers()
                .map(parts, part -> PatchCostForecast.of(task, divided.apply(part), new SplittableRandom(seed + part)));
    }

    @Override
    public boolean covers(Site site) {
        return seeds.inside().test(seeds.point(site).features());
    }

    @Override
    public ManifoldRegion refined(List<Site> sites) {
        List<RegionSamples.RegionPoint> more = sites.stream().map(seeds::point).toList();
        return new SampledRegion(
                task.tightened(CheckPoints.TIGHTENING),
                seeds.with(more),
                Stream.concat(misses.stream(), more.stream()).toList(),
                true);
    }

    @Override
    public List<Interval> bounds() {
        List<Interval> spans = ManifoldDomain.spans(seeds.features());
        double padding = spans.stream().mapToDouble(Interval::width).max().orElseThrow();
        return spans.stream().map(span -> span.widen(padding)).toList();
    }

    @Override
    public Site landmark() {
        return seeds.points().get(0).site();
    }
}
