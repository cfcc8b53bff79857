package dev.epsnet.approximators.search;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Task;
import dev.epsnet.approximators.search.Patchwork.Standing;
import dev.epsnet.manifolds.geometry.Domain;
import dev.epsnet.manifolds.geometry.Probe;
import dev.epsnet.manifolds.geometry.Sample;
import dev.epsnet.manifolds.geometry.TargetFunction;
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
    /** The points do not follow the build's seed, so that a saved model's search can be repeated. */
    private static final long SEED = 0x5EA4C4;

    private static final int MAX_SAMPLES = 100_000;
    private static final int MIN_SAMPLES = 5_000;
    private static final long OPERATIONS_SPENT = 20_000_000;
    private static final int BATCH = 8192;

    private static final int SAMPLES_PER_PATCH = 64;
    static final int FINALISTS = 48;
    private static final int LANDMARK_SCALES = 24;

    private static final Effort IN_A_PATCH = new Effort("searching each patch", 8, 8);
    private static final Effort TO_THE_TOP = new Effort("searching for the worst point", 24, 16);
    private static final double STRIDE_DECAY = 0.6;
    private static final int STRIDES_PER_PATCH = 6;

    private static final Comparator<Trial> BY_EXCESS = Comparator.comparingDouble(Trial::excess);
    private static final BinaryOperator<Trial> WORSE = BinaryOperator.maxBy(BY_EXCESS);

    private final Task task;
    private final TargetFunction function;
    private final UnaryOperator<double[][]> network;
    private final SplittableRandom random;
    /** For each output, the place with its largest error so far. */
    private final Map<Integer, Trial> worstOfOutput = new TreeMap<>();

    private WorstPoint(Task task, UnaryOperator<double[][]> network) {
        this.task = task;
        this.function = new TargetFunction(task);
        this.network = network;
        this.random = new SplittableRandom(SEED);
    }

    /**
     * Where the climbs end, the worst first.
     *
     * @param network computes the circuit
     * @param landmarks places to look around closely, such as small patches. They add peaks, and change no other
     */
    static List<Trial> peaks(Task task, Circuit circuit, UnaryOperator<double[][]> network, List<Site> landmarks) {
        WorstPoint search = new WorstPoint(task, network);
        List<Trial> usual = search.peaks(Patchwork.of(task, circuit));
        return worstFirst(usual, search.toTheTop(search.measure(search.around(landmarks)), List.of()))
                .toList();
    }

    /** The largest error of each output at those sites, relative where the tolerance is. */
    public static double[] errorsAt(Task task, UnaryOperator<double[][]> network, List<Site> sites) {
        WorstPoint search = new WorstPoint(task, network);
        return largestErrors(search.measure(search.probes(sites)));
    }

    static double[] largestErrors(List<Trial> trials) {
        double[] largest = trials.get(0).errors().clone();
        trials.forEach(trial -> Arrays.setAll(largest, output -> Math.max(largest[output], trial.errors()[output])));
        return largest;
    }

    /**
     * The errors at one place, relative where the tolerance is.
     *
     * @param excess the largest of them, in tolerances
     */
    record Trial(Probe probe, double[] errors, double excess) {}

    /** A climb tries that many steps in each of that many rounds. */
    private record Effort(String stage, int rounds, int steps) {}

    private List<Probe> probes(List<Site> sites) {
        return sites.stream()
                .map(site -> Probe.searching(function.domain(), site, random))
                .toList();
    }

    private List<Trial> peaks(Optional<Patchwork> patchwork) {
        List<Trial> survey = survey(patchwork.map(Patchwork::patches).orElse(1));
        List<Trial> ofPatches =
                patchwork.map(patches -> peaksOfPatches(patches, survey)).orElse(List.of());
        return worstFirst(toTheTop(survey, ofPatches), ofPatches).toList();
    }

    /** Climbs from the worst of those places, and adds the worst place for each output. */
    private List<Trial> toTheTop(List<Trial> some, List<Trial> others) {
        List<Trial> finalists = worstFirst(some, others).limit(FINALISTS).toList();
        double stride = Math.min(0.5, function.domain().spacing(MIN_SAMPLES));
        List<Trial> tops = climb(finalists, stride, TO_THE_TOP);
        return Stream.concat(tops.stream(), worstOfOutput.values().stream())
                .distinct()
                .toList();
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

    private List<Trial> survey(int patches) {
        Domain domain = function.domain();
        long cost = domain.piece(0).coordinates().steps().size()
                + task.manifold().inputs().size()
                + (long) domain.dimension();
        int count = (int) Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, OPERATIONS_SPENT / cost));
        return measure(probes(domain.spreadSites(Math.max(count, SAMPLES_PER_PATCH * patches), random)));
    }

    private List<Probe> around(List<Site> landmarks) {
        List<Site> sites = new ArrayList<>();
        for (Site landmark : landmarks) {
            IntStream.range(0, LANDMARK_SCALES)
                    .forEach(scale -> sites.add(function.domain().near(landmark, Math.pow(3, -scale), random)));
        }
        return probes(sites);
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
                trials.add(trial(batch.get(i), values[i], samples.get(i).values()));
            }
        }
        return trials;
    }

    private Trial trial(Probe probe, double[] values, double[] truth) {
        double[] errors = new double[values.length];
        double excess = 0;
        for (int output = 0; output < errors.length; output++) {
            Tolerance tolerance = task.tolerances().get(output);
            errors[output] = Math.abs(values[output] - truth[output]) / tolerance.unit(truth[output]);
            excess = Math.max(excess, errors[output] / tolerance.amount());
        }
        Trial trial = new Trial(probe, errors, excess);
        for (int output = 0; output < errors.length; output++) {
            Trial worst = worstOfOutput.get(output);
            if (worst == null || errors[output] > worst.errors()[output]) {
                worstOfOutput.put(output, trial);
            }
        }
        return trial;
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
}
