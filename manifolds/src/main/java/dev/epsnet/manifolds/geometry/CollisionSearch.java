package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.NearestNeighbours;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Looks for two sites that give the network the same inputs but the target different values, as where a curve crosses
 * itself. It starts from the neighbouring samples whose values differ most, and lets each descend toward the other.
 */
public final class CollisionSearch {
    private static final int SAMPLES = 1500;
    private static final int MAX_SAMPLE_NUMBERS = 200_000;
    private static final int NEIGHBOURS = 6;
    private static final int PAIRS_TRIED = 24;
    private static final int ROUNDS = 60;

    /** Points count as one if they are closer than this fraction of each coordinate's spread. */
    private static final double SAME = 1e-13;

    /** Sites count as two if they are farther apart than this fraction of some parameter's range. */
    private static final double DISTINCT = 1e-3;

    private final TargetFunction function;
    private final List<Tolerance> tolerances;
    private final NearestPointDescent descent;

    private CollisionSearch(TargetFunction function, List<Tolerance> tolerances) {
        this.function = function;
        this.tolerances = tolerances;
        this.descent = new NearestPointDescent(function.domain());
    }

    /**
     * Searches a target that is written in parameters; any other is a function of the inputs already.
     *
     * @throws BadInputException naming the two sites, if it finds any
     */
    public static void refuse(TargetFunction function, List<Tolerance> tolerances) {
        if (function.usesParameters()) {
            new CollisionSearch(function, tolerances).search();
        }
    }

    private void search() {
        ManifoldDomain domain = function.domain();
        int count = Math.max(
                100,
                Math.min(
                        SAMPLES,
                        MAX_SAMPLE_NUMBERS / domain.manifold().coordinates().size()));
        List<TargetSample> samples = domain.spreadSites(count, new SplittableRandom(0)).stream()
                .map(function::at)
                .toList();
        List<double[]> points = samples.stream().map(TargetSample::coordinates).toList();
        List<Interval> spans = ManifoldDomain.spans(points);
        NearestNeighbours neighbours = new NearestNeighbours(points);
        Comparator<TargetSample> bySite =
                Comparator.comparing(sample -> sample.site().parameters(), Arrays::compare);
        samples.stream()
                .map(sample -> Arrays.stream(neighbours.nearest(sample.coordinates(), NEIGHBOURS))
                        .mapToObj(index -> new SamplePair(sample, samples.get(index)))
                        .max(Comparator.comparingDouble(this::disagreement))
                        .orElseThrow())
                .sorted(Comparator.comparingDouble(this::disagreement).reversed())
                .limit(PAIRS_TRIED)
                .flatMap(pair -> closeIn(pair, spans).stream())
                .map(pair -> bySite.compare(pair.one(), pair.other()) < 0 ? pair : pair.reversed())
                .min(Comparator.comparing(SamplePair::one, bySite))
                .ifPresent(pair -> {
                    throw refusal(function, pair.one(), pair.other());
                });
    }

    private Optional<SamplePair> closeIn(SamplePair start, List<Interval> spans) {
        SamplePair pair = start;
        for (int round = 0; round < ROUNDS && disagreement(pair) > 2 && areDistinct(pair); round++) {
            double[] apart = MathArrays.ebeSubtract(
                    pair.one().coordinates(), pair.other().coordinates());
            if (IntStream.range(0, apart.length)
                    .allMatch(i -> Math.abs(apart[i]) <= SAME * spans.get(i).magnitude())) {
                return Optional.of(pair);
            }
            Site moved = descent.toward(pair.one().coordinates(), pair.other().site(), 0);
            Site inside = function.domain().toward(pair.other().site(), moved);
            pair = new SamplePair(pair.one(), function.at(inside)).reversed();
        }
        return Optional.empty();
    }

    private boolean areDistinct(SamplePair pair) {
        List<Interval> box = function.domain().piece(pair.one().site().piece()).box();
        double[] apart = MathArrays.ebeSubtract(
                pair.one().site().parameters(), pair.other().site().parameters());
        return IntStream.range(0, apart.length)
                .anyMatch(
                        axis -> Math.abs(apart[axis]) > DISTINCT * box.get(axis).width());
    }

    /** The largest difference of the values, in tolerances, beyond what rounding in the two points could explain. */
    private double disagreement(SamplePair pair) {
        double[] first = pair.one().values();
        double[] second = pair.other().values();
        return IntStream.range(0, first.length)
                .mapToDouble(i -> Math.abs(first[i] - second[i])
                        / Math.max(tolerances.get(i).at(first[i]), 1e-10 * (1 + Math.abs(first[i]))))
                .max()
                .orElseThrow();
    }

    private static BadInputException refusal(TargetFunction function, TargetSample first, TargetSample second) {
        return new BadInputException("The target is not a function of the inputs: "
                + function.domain().describe(first.site()) + " and "
                + function.domain().describe(second.site())
                + " give the same point, but the values " + show(first.values()) + " and " + show(second.values())
                + ". One input cannot have two values: shorten a range, or add a coordinate that tells them apart.");
    }

    private static String show(double[] values) {
        String listed =
                Wording.list(Arrays.stream(values).mapToObj(Wording::number).toList());
        return values.length == 1 ? listed : "(" + listed + ")";
    }

    private record SamplePair(TargetSample one, TargetSample other) {
        SamplePair reversed() {
            return new SamplePair(/* one= */ other, /* other= */ one);
        }
    }
}
