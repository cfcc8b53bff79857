package dev.epsnet.approximators.search;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.proof.Verdict;
import dev.epsnet.approximators.search.Patchwork.Standing;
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
import java.util.Optional;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Searches for a network's largest error: on fresh sites first, then at the corners of its patches and by a short climb
 * in each patch, and last by a long climb from the worst points of all.
 */
public final class WorstPoint {
    /** A sampled error must stay within this part of the tolerance, since a search never finds quite the worst. */
    public static final double SAFE_SHARE = 0.8;

    private static final int MAX_SAMPLES = 100_000;
    private static final int MIN_SAMPLES = 5_000;
    private static final long OPERATIONS_SPENT = 20_000_000;
    private static final int BATCH = 8192;
    private static final int STEADY_POINTS = 1024;
    private static final int SAMPLES_PER_PATCH = 64;
    private static final int FINALISTS = 48;
    private static final int LANDMARK_SCALES = 24;

    private static final Effort IN_A_PATCH = new Effort("searching each patch", 8, 8);
    private static final Effort TO_THE_TOP = new Effort("searching for the worst point", 24, 16);
    private static final double STRIDE_DECAY = 0.6;
    private static final int STRIDES_PER_PATCH = 6;

    /** Inputs that are off may use this part of the tolerance, going by the slopes seen. */
    private static final double DRIFT_SHARE = 0.1;

    private static final Comparator<Trial> BY_EXCESS = Comparator.comparingDouble(Trial::excess);
    private static final BinaryOperator<Trial> WORSE = BinaryOperator.maxBy(BY_EXCESS);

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
     * @param network computes the circuit
     * @param landmarks places to look around closely, such as small patches
     * @param share the part of the tolerance that the error found may take
     */
    public static Verdict search(
            Task task, Circuit circuit, UnaryOperator<double[][]> network, List<Site> landmarks, double share) {
        WorstPoint search = new WorstPoint(task, network);
        List<Trial> peaks = search.peaks(Patchwork.of(task, circuit), landmarks);
        List<Site> misses = peaks.stream()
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
                search.distance(Stream.concat(
                                peaks.stream().limit(FINALISTS).map(Trial::probe), search.probes(landmarks).stream())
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

    /** A climb tries that many steps in each of that many rounds. */
    private record Effort(String stage, int rounds, int steps) {}

    private List<Probe> probes(List<Site> sites) {
        return sites.stream()
                .map(site -> Probe.searching(function.domain(), site, random))
                .toList();
    }

    /** Where the climbs end, the worst first. */
    private List<Trial> peaks(Optional<Patchwork> patchwork, List<Site> landmarks) {
        List<Trial> survey = survey(landmarks, patchwork.map(Patchwork::patches).orElse(1));
        List<Trial> ofPatches =
                patchwork.map(patches -> peaksOfPatches(patches, survey)).orElse(List.of());
        List<Trial> finalists = worstFirst(survey, ofPatches).limit(FINALISTS).toList();
        double stride = Math.min(0.5, function.domain().spacing(MIN_SAMPLES));
        return worstFirst(climb(finalists, stride, TO_THE_TOP), ofPatches).toList();
    }

    /** Climbs from each patch's worst sample and from its worst corner, however good those seem beside the others. */
    private List<Trial> peaksOfPatches(Patchwork patchwork, List<Trial> survey) {
        List<Standing> ofSurvey = standings(patchwork, survey);
        List<Trial> corners = measure(Corners.near(patchwork, ofSurvey, task.workers()));
        List<Trial> starts = Stream.concat(
                        worstOfEachPatch(survey, ofSurvey), worstOfEachPatch(corners, standings(patchwork, corners)))
                .distinct()
                .toList();
        return climb(starts, patchwork.width() / STRIDES_PER_PATCH, IN_A_PATCH);
    }

    private List<Standing> standings(Patchwork patchwork, List<Trial> trials) {
        return task.workers().map(trials, trial -> patchwork.standing(trial.probe()));
    }

    /** A trial counts for every patch that is open at it. */
    private static Stream<Trial> worstOfEachPatch(List<Trial> trials, List<Standing> standings) {
        SortedMap<Integer, Trial> worst = new TreeMap<>();
        for (int i = 0; i < trials.size(); i++) {
            Trial trial = trials.get(i);
            standings.get(i).open().forEach(patch -> worst.merge(patch, trial, WORSE));
        }
        return worst.values().stream();
    }

    private List<Trial> survey(List<Site> landmarks, int patches) {
        Domain domain = function.domain();
        long cost = domain.piece(0).coordinates().steps().size()
                + task.manifold().inputs().size()
                + (long) domain.dimension();
        int count = (int) Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, OPERATIONS_SPENT / cost));
        List<Site> sites = new ArrayList<>(domain.spreadSites(Math.max(count, SAMPLES_PER_PATCH * patches), random));
        for (Site landmark : landmarks) {
            IntStream.range(0, LANDMARK_SCALES)
                    .forEach(scale -> sites.add(domain.near(landmark, Math.pow(3, -scale), random)));
        }
        return measure(probes(sites));
    }

    private List<Trial> climb(List<Trial> starts, double firstStride, Effort effort) {
        List<Trial> climbers = new ArrayList<>(starts);
        double stride = firstStride;
        for (int round = 0; round < effort.rounds(); round++, stride *= STRIDE_DECAY) {
            List<Probe> steps = new ArrayList<>();
            for (Trial climber : climbers) {
                Interruption.check();
                for (int step = 0; step < effort.steps(); step++) {
                    steps.add(step(climber.probe(), stride, step % 2 == 0));
                }
            }
            List<Trial> trials = measure(steps);
            for (int step = 0; step < trials.size(); step++) {
                int climber = step / effort.steps();
                climbers.set(climber, WORSE.apply(climbers.get(climber), trials.get(step)));
            }
            task.progress().report(effort.stage(), (round + 1.0) / effort.rounds());
        }
        return climbers;
    }

    /** A level step keeps its distance from the manifold, and so can follow the wall of a tube. */
    private Probe step(Probe from, double stride, boolean level) {
        Domain domain = function.domain();
        return level
                ? Corners.carried(domain, from, domain.near(from.site(), stride, random), random)
                : from.near(domain, stride, random);
    }

    private static Stream<Trial> worstFirst(List<Trial> some, List<Trial> others) {
        return Stream.concat(some.stream(), others.stream()).sorted(BY_EXCESS.reversed());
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
        Interruption.check();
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
