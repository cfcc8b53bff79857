package dev.epsnet.constructions.sampled;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.sampled.GateGeometry.PatchRanking;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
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
public final class WorstPointSearch {
    /** The points do not follow the build's seed, so that a saved model's search can be repeated. */
    private static final long SEED = 0x5EA4C4;

    private static final int MAX_SAMPLES = 100_000;
    private static final int MIN_SAMPLES = 5_000;
    private static final long OPERATIONS_SPENT = 20_000_000;
    private static final int BATCH = 8192;

    private static final int SAMPLES_PER_PATCH = 64;
    static final int FINALISTS = 48;
    private static final int LANDMARK_SCALES = 24;

    private static final ClimbEffort IN_A_PATCH = new ClimbEffort("searching each patch", 8, 8);
    private static final ClimbEffort TO_THE_TOP = new ClimbEffort("searching for the worst point", 24, 16);
    private static final double STRIDE_DECAY = 0.6;
    private static final int STRIDES_PER_PATCH = 6;

    private static final Comparator<ProbedError> BY_EXCESS = Comparator.comparingDouble(ProbedError::excess);
    private static final BinaryOperator<ProbedError> WORSE = BinaryOperator.maxBy(BY_EXCESS);

    private final Task task;
    private final TargetFunction function;
    private final UnaryOperator<double[][]> network;
    private final SplittableRandom random;
    /** For each output, the place with its largest error so far. */
    private final Map<Integer, ProbedError> worstOfOutput = new TreeMap<>();

    private WorstPointSearch(Task task, UnaryOperator<double[][]> network) {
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
    static List<ProbedError> peaks(
            Task task, Circuit circuit, UnaryOperator<double[][]> network, List<Site> landmarks) {
        WorstPointSearch search = new WorstPointSearch(task, network);
        List<ProbedError> usual = search.peaks(GateGeometry.of(task, circuit));
        return worstFirst(usual, search.toTheTop(search.measure(search.around(landmarks)), List.of()))
                .toList();
    }

    /** The largest error of each output at those sites, relative where the tolerance is. */
    public static double[] errorsAt(Task task, UnaryOperator<double[][]> network, List<Site> sites) {
        WorstPointSearch search = new WorstPointSearch(task, network);
        return largestErrors(search.measure(search.probes(sites)));
    }

    static double[] largestErrors(List<ProbedError> trials) {
        double[] largest = trials.get(0).errors().clone();
        trials.forEach(trial -> Arrays.setAll(largest, output -> Math.max(largest[output], trial.errors()[output])));
        return largest;
    }

    /**
     * The errors at one place, relative where the tolerance is.
     *
     * @param excess the largest of them, in tolerances
     */
    record ProbedError(ProbePoint probe, double[] errors, double excess) {}

    /** A climb tries that many steps in each of that many rounds. */
    private record ClimbEffort(String stage, int rounds, int steps) {}

    private List<ProbePoint> probes(List<Site> sites) {
        return sites.stream()
                .map(site -> ProbePoint.searching(function.domain(), site, random))
                .toList();
    }

    private List<ProbedError> peaks(Optional<GateGeometry> geometry) {
        List<ProbedError> spread = spread(geometry.map(GateGeometry::patches).orElse(1));
        List<ProbedError> ofPatches =
                geometry.map(patches -> peaksOfPatches(patches, spread)).orElse(List.of());
        return worstFirst(toTheTop(spread, ofPatches), ofPatches).toList();
    }

    /** Climbs from the worst of those places, and adds the worst place for each output. */
    private List<ProbedError> toTheTop(List<ProbedError> some, List<ProbedError> others) {
        List<ProbedError> finalists = worstFirst(some, others).limit(FINALISTS).toList();
        double stride = Math.min(0.5, function.domain().spacing(MIN_SAMPLES));
        List<ProbedError> tops = climb(finalists, stride, TO_THE_TOP);
        return Stream.concat(tops.stream(), worstOfOutput.values().stream())
                .distinct()
                .toList();
    }

    /** Climbs from each patch's worst sample and from its worst corner, however good those seem beside the others. */
    private List<ProbedError> peaksOfPatches(GateGeometry geometry, List<ProbedError> spread) {
        List<PatchRanking> ofSpread = rankings(geometry, spread);
        List<ProbedError> corners = measure(PatchCornerSearch.near(geometry, ofSpread, task.workers()));
        List<ProbedError> starts = Stream.concat(
                        worstOfEachPatch(spread, ofSpread), worstOfEachPatch(corners, rankings(geometry, corners)))
                .distinct()
                .toList();
        return climb(starts, geometry.width() / STRIDES_PER_PATCH, IN_A_PATCH);
    }

    private List<PatchRanking> rankings(GateGeometry geometry, List<ProbedError> trials) {
        return task.workers().map(trials, trial -> geometry.ranking(trial.probe()));
    }

    /** A trial counts for every patch that is open at it. */
    private static Stream<ProbedError> worstOfEachPatch(List<ProbedError> trials, List<PatchRanking> rankings) {
        SortedMap<Integer, ProbedError> worst = new TreeMap<>();
        for (int i = 0; i < trials.size(); i++) {
            ProbedError trial = trials.get(i);
            rankings.get(i).open().forEach(patch -> worst.merge(patch, trial, WORSE));
        }
        return worst.values().stream();
    }

    private List<ProbedError> spread(int patches) {
        ManifoldDomain domain = function.domain();
        long cost = domain.piece(0).coordinates().steps().size()
                + task.manifold().inputs().size()
                + (long) domain.dimension();
        int count = (int) Math.max(MIN_SAMPLES, Math.min(MAX_SAMPLES, OPERATIONS_SPENT / cost));
        return measure(probes(domain.spreadSites(Math.max(count, SAMPLES_PER_PATCH * patches), random)));
    }

    private List<ProbePoint> around(List<Site> landmarks) {
        List<Site> sites = new ArrayList<>();
        for (Site landmark : landmarks) {
            IntStream.range(0, LANDMARK_SCALES)
                    .forEach(scale -> sites.add(function.domain().near(landmark, Math.pow(3, -scale), random)));
        }
        return probes(sites);
    }

    private List<ProbedError> climb(List<ProbedError> starts, double firstStride, ClimbEffort effort) {
        List<ProbedError> climbers = new ArrayList<>(starts);
        double stride = firstStride;
        for (int round = 0; round < effort.rounds(); round++, stride *= STRIDE_DECAY) {
            List<ProbePoint> steps = new ArrayList<>();
            for (ProbedError climber : climbers) {
                Interruption.check();
                for (int step = 0; step < effort.steps(); step++) {
                    steps.add(step(climber.probe(), stride, step % 2 == 0));
                }
            }
            List<ProbedError> trials = measure(steps);
            for (int step = 0; step < trials.size(); step++) {
                int climber = step / effort.steps();
                climbers.set(climber, WORSE.apply(climbers.get(climber), trials.get(step)));
            }
            task.progress().report(effort.stage(), (round + 1.0) / effort.rounds());
        }
        return climbers;
    }

    /** A level step keeps its distance from the manifold, and so can follow the wall of a tube. */
    private ProbePoint step(ProbePoint from, double stride, boolean level) {
        ManifoldDomain domain = function.domain();
        return level
                ? PatchCornerSearch.carried(domain, from, domain.near(from.site(), stride, random), random)
                : from.near(domain, stride, random);
    }

    private static Stream<ProbedError> worstFirst(List<ProbedError> some, List<ProbedError> others) {
        return Stream.concat(some.stream(), others.stream()).sorted(BY_EXCESS.reversed());
    }

    private List<ProbedError> measure(List<ProbePoint> probes) {
        List<ProbedError> trials = new ArrayList<>(probes.size());
        for (int from = 0; from < probes.size(); from += BATCH) {
            List<ProbePoint> batch = probes.subList(from, Math.min(probes.size(), from + BATCH));
            List<TargetSample> samples = samples(batch);
            double[][] values = network.apply(inputs(batch, samples));
            for (int i = 0; i < values.length; i++) {
                trials.add(trial(batch.get(i), values[i], samples.get(i).values()));
            }
        }
        return trials;
    }

    private ProbedError trial(ProbePoint probe, double[] values, double[] truth) {
        double[] errors = new double[values.length];
        double excess = 0;
        for (int output = 0; output < errors.length; output++) {
            Tolerance tolerance = task.tolerances().get(output);
            errors[output] = Math.abs(values[output] - truth[output]) / tolerance.unit(truth[output]);
            excess = Math.max(excess, errors[output] / tolerance.amount());
        }
        ProbedError trial = new ProbedError(probe, errors, excess);
        for (int output = 0; output < errors.length; output++) {
            ProbedError worst = worstOfOutput.get(output);
            if (worst == null || errors[output] > worst.errors()[output]) {
                worstOfOutput.put(output, trial);
            }
        }
        return trial;
    }

    private List<TargetSample> samples(List<ProbePoint> probes) {
        return task.workers().map(probes, probe -> function.at(probe.site()));
    }

    private double[][] inputs(List<ProbePoint> probes, List<TargetSample> samples) {
        return IntStream.range(0, probes.size())
                .mapToObj(i ->
                        probes.get(i).inputs(task.manifold(), samples.get(i).coordinates()))
                .toArray(double[][]::new);
    }
}
