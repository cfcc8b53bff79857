package dev.epsnet.approximators.search;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.proof.Verdict;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Extent;
import dev.epsnet.manifolds.geometry.Probe;
import dev.epsnet.manifolds.geometry.Sample;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches for a network's largest error: on fresh sites first, and then by climbing from the worst of them. */
public final class WorstPoint {
    /** A sampled error must stay within this part of the tolerance, since a search never finds quite the worst. */
    public static final double SAFE_SHARE = 0.8;

    private static final int MAX_SAMPLES = 100_000;
    private static final int MIN_SAMPLES = 5_000;
    private static final long OPERATIONS_SPENT = 20_000_000;
    private static final int BATCH = 8192;
    private static final int STEADY_POINTS = 1024;
    private static final int CLIMBERS = 48;
    private static final int STEPS_PER_CLIMBER = 16;
    private static final int CLIMBS = 24;
    private static final int LANDMARK_SCALES = 24;

    /** Inputs that are off may use this part of the tolerance, going by the slopes seen. */
    private static final double DRIFT_SHARE = 0.1;

    private final Task task;
    private final TargetFunction function;
    private final UnaryOperator<double[][]> network;
    private final SplittableRandom random;
    private final double[] largest;

    private WorstPoint(Task task, UnaryOperator<double[][]> network) {
        this.task = task;
        this.function = new TargetFunction(task);
        this.network = network;
        this.random = new SplittableRandom(task.seed()).split();
        this.largest = new double[task.outputs()];
    }

    /**
     * The {@code sampled} certificate, or the sites where the error is too large.
     *
     * @param landmarks places to look around closely, such as small patches
     * @param share the part of the tolerance that the error found may take
     */
    public static Verdict search(Task task, UnaryOperator<double[][]> network, List<Site> landmarks, double share) {
        WorstPoint search = new WorstPoint(task, network);
        List<Trial> worst = search.climb(search.survey(landmarks));
        List<Site> misses = worst.stream()
                .filter(trial -> !(trial.excess() <= share))
                .map(trial -> trial.probe().site())
                .toList();
        if (!misses.isEmpty()) {
            return new Verdict.Failed(
                    "the error comes too close to the tolerance near "
                            + search.function.domain().describe(misses.get(0)),
                    misses);
        }
        List<Certificate.Bound> bounds = IntStream.range(0, task.outputs())
                .mapToObj(output -> new Certificate.Bound(
                        search.largest[output], task.tolerances().get(output).relative(), Map.of()))
                .toList();
        return new Verdict.Certified(new Certificate(
                Certificate.Kind.SAMPLED,
                bounds,
                search.distance(Stream.concat(worst.stream().map(Trial::probe), search.probes(landmarks).stream())
                        .toList()),
                List.of("The error between the points tried is no larger than at them. Nothing guarantees that.")));
    }

    /** The largest error of each output at those sites, relative where the tolerance is. */
    public static double[] errorsAt(Task task, UnaryOperator<double[][]> network, List<Site> sites) {
        WorstPoint search = new WorstPoint(task, network);
        search.measure(search.probes(sites));
        return search.largest;
    }

    private record Trial(Probe probe, double excess) {}

    private List<Probe> probes(List<Site> sites) {
        return sites.stream()
                .map(site -> Probe.searching(function.domain(), site, random))
                .toList();
    }

    private List<Trial> survey(List<Site> landmarks) {
        Domain domain = function.domain();
        long cost = domain.piece(0).coordinates().steps().size()
                + task.manifold().inputs().size()
                + (long) domain.dimension();
        int count = (int) Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, OPERATIONS_SPENT / cost));
        List<Site> sites = new ArrayList<>(domain.spreadSites(count, random));
        for (Site landmark : landmarks) {
            IntStream.range(0, LANDMARK_SCALES)
                    .forEach(scale -> sites.add(domain.near(landmark, Math.pow(3, -scale), random)));
        }
        return worstOf(measure(probes(sites)));
    }

    private List<Trial> climb(List<Trial> starts) {
        List<Trial> climbers = new ArrayList<>(starts);
        double stride = Math.min(0.5, function.domain().spacing(MIN_SAMPLES));
        for (int climb = 0; climb < CLIMBS; climb++, stride *= 0.6) {
            List<Probe> steps = new ArrayList<>();
            for (Trial climber : climbers) {
                for (int step = 0; step < STEPS_PER_CLIMBER; step++) {
                    steps.add(climber.probe().near(function.domain(), stride, random));
                }
            }
            List<Trial> trials = measure(steps);
            for (int step = 0; step < trials.size(); step++) {
                if (trials.get(step).excess()
                        > climbers.get(step / STEPS_PER_CLIMBER).excess()) {
                    climbers.set(step / STEPS_PER_CLIMBER, trials.get(step));
                }
            }
            task.progress().report("searching for the worst point", (climb + 1.0) / CLIMBS);
        }
        return worstOf(climbers);
    }

    private static List<Trial> worstOf(List<Trial> trials) {
        return trials.stream()
                .sorted(Comparator.comparingDouble(Trial::excess).reversed())
                .limit(CLIMBERS)
                .toList();
    }

    private List<Trial> measure(List<Probe> probes) {
        List<Trial> trials = new ArrayList<>(probes.size());
        for (int from = 0; from < probes.size(); from += BATCH) {
            List<Probe> batch = probes.subList(from, Math.min(probes.size(), from + BATCH));
            List<Sample> samples = samples(batch);
            double[][] values = network.apply(inputs(batch, samples));
            for (int i = 0; i < values.length; i++) {
                double excess = 0;
                for (int output = 0; output < largest.length; output++) {
                    double truth = samples.get(i).values()[output];
                    Tolerance tolerance = task.tolerances().get(output);
                    double error = Math.abs(values[i][output] - truth) / tolerance.unit(truth);
                    largest[output] = Math.max(largest[output], error);
                    excess = Math.max(excess, error / tolerance.amount());
                }
                trials.add(new Trial(batch.get(i), excess));
            }
        }
        return trials;
    }

    private List<Sample> samples(List<Probe> probes) {
        return task.workers().map(probes, probe -> function.at(probe.site()));
    }

    private double[][] inputs(List<Probe> probes, List<Sample> samples) {
        return IntStream.range(0, probes.size())
                .mapToObj(i ->
                        probes.get(i).inputs(task.manifold(), samples.get(i).coordinates()))
                .toArray(double[][]::new);
    }

    /** Shrinks a random push of all inputs until no output moves by more than its share. */
    private double distance(List<Probe> delicate) {
        Extent extent = Extent.of(function.domain());
        List<Probe> probes = Stream.concat(
                        delicate.stream(), Probe.spread(function.domain(), STEADY_POINTS, random).stream())
                .toList();
        List<Sample> samples = samples(probes);
        double[][] points = inputs(probes, samples);
        double[][] values = network.apply(points);
        double distance = extent.roomWithin(extent.paddedInputs());
        while (distance > 0 && !isSteady(samples, points, values, distance)) {
            distance /= 2;
        }
        return Wording.rounded(distance, 2, RoundingMode.FLOOR);
    }

    /** Whether no output moves by more than its share of the tolerance. */
    private boolean isSteady(List<Sample> samples, double[][] points, double[][] values, double distance) {
        double[][] pushed = Arrays.stream(points)
                .map(point -> Arrays.stream(point)
                        .map(input -> input + (random.nextBoolean() ? distance : -distance))
                        .toArray())
                .toArray(double[][]::new);
        double[][] moved = network.apply(pushed);
        for (int i = 0; i < points.length; i++) {
            for (int output = 0; output < largest.length; output++) {
                double allowed = DRIFT_SHARE
                        * task.tolerances().get(output).at(samples.get(i).values()[output]);
                if (Math.abs(moved[i][output] - values[i][output]) > allowed) {
                    return false;
                }
            }
        }
        return true;
    }
}
