package dev.epsnet.constructions.sampled;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ManifoldExtent;
import dev.epsnet.manifolds.geometry.ProbePoint;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/**
 * Searches for the inputs at which a network is steepest, to learn how far they may be off the domain. It climbs, since
 * a cusp or the wall of a narrow peak is steep only where no random point falls.
 */
final class DistanceSearch {
    /** Inputs that are off may move an output by this part of its tolerance. */
    private static final double DRIFT_SHARE = 0.1;

    private static final int MAX_STARTS = 4096;
    private static final int MIN_STARTS = 256;
    private static final int NUMBERS_IN_STARTS = 1 << 18;
    private static final int CLIMBERS = 8;
    private static final int STEPS_PER_CLIMBER = 12;
    /** The last stride is 1e-9 of the first. */
    private static final int CLIMBS = 40;

    private static final double SHORTENING = 0.6;

    private final Task task;
    private final TargetFunction function;
    private final ManifoldDomain domain;
    private final UnaryOperator<double[][]> network;
    private final SplittableRandom random;
    private final List<InputPerturbation> starts;

    /** Prepares to climb from evenly spread places, and from those that are known to be delicate. */
    DistanceSearch(Task task, UnaryOperator<double[][]> network, List<ProbePoint> delicate) {
        this.task = task;
        this.function = new TargetFunction(task);
        this.domain = function.domain();
        this.network = network;
        this.random = new SplittableRandom(task.seed());
        int inputs = task.manifold().inputs().size();
        int count = Math.max(MIN_STARTS, Math.min(MAX_STARTS, NUMBERS_IN_STARTS / inputs));
        this.starts = Stream.concat(delicate.stream(), ProbePoint.spread(domain, count, random).stream())
                .map(probe -> perturbation(
                        probe,
                        random.ints(inputs, 0, 2)
                                .mapToDouble(bit -> 2 * bit - 1)
                                .toArray()))
                .toList();
    }

    /** A place, its inputs, and the sign with which each input is off. */
    private record InputPerturbation(ProbePoint probe, double[] inputs, double[] signs) {
        double[] by(double distance) {
            return MathArrays.ebeAdd(inputs, MathArrays.scale(distance, signs));
        }
    }

    /** A perturbation, and how far it moves the outputs, in tolerances. */
    private record OutputMovement(InputPerturbation perturbation, double size) {}

    /** A distance at which no perturbation that was found moves an output by more than its share of the tolerance. */
    double safeDistance() {
        ManifoldExtent extent = ManifoldExtent.of(domain);
        double distance = extent.roomWithin(extent.paddedInputs());
        List<InputPerturbation> steepest = starts;
        do {
            while (distance > 0 && !isSteady(steepest, distance)) {
                distance /= 2;
            }
            // A shorter perturbation finds a narrower peak.
            steepest = climb(
                    Stream.concat(starts.stream(), steepest.stream()).distinct().toList(), distance);
        } while (distance > 0 && !isSteady(steepest, distance));
        // Among many inputs no search finds the worst signs. They do at most √n / 2 times what the best of the random
        // ones does.
        double forSigns = Math.max(1, Math.sqrt(task.manifold().inputs().size()) / 2);
        return Wording.rounded(distance / forSigns, 2, RoundingMode.FLOOR);
    }

    /** A site from which inputs that are off by that distance have a larger error than is allowed, if one is found. */
    Optional<Site> missWithin(double distance, List<Tolerance> allowed) {
        for (InputPerturbation perturbation : climb(starts, distance)) {
            double[] truth = function.at(perturbation.probe().site()).values();
            for (double[] values :
                    network.apply(new double[][] {perturbation.by(distance), perturbation.by(-distance)})) {
                if (!(gap(values, truth, allowed) <= 1)) {
                    return Optional.of(perturbation.probe().site());
                }
            }
        }
        return Optional.empty();
    }

    private InputPerturbation perturbation(ProbePoint probe, double[] signs) {
        return new InputPerturbation(probe, probe.inputs(task.manifold(), domain.coordinates(probe.site())), signs);
    }

    private boolean isSteady(List<InputPerturbation> perturbations, double distance) {
        return movements(perturbations, distance).stream().allMatch(movement -> movement.size() <= DRIFT_SHARE);
    }

    private List<InputPerturbation> climb(List<InputPerturbation> from, double distance) {
        List<OutputMovement> climbers = movements(from, distance).stream()
                .sorted(Comparator.comparingDouble(OutputMovement::size).reversed())
                .limit(CLIMBERS)
                .collect(Collectors.toCollection(ArrayList::new));
        double stride = Math.min(0.5, 2 * domain.spacing(starts.size()));
        for (int climb = 0; climb < CLIMBS; climb++, stride *= SHORTENING) {
            Interruption.check();
            List<InputPerturbation> steps = new ArrayList<>();
            for (int step = 0; step < climbers.size() * STEPS_PER_CLIMBER; step++) {
                InputPerturbation climber =
                        climbers.get(step / STEPS_PER_CLIMBER).perturbation();
                double[] signs = climber.signs().clone();
                signs[random.nextInt(signs.length)] *= random.nextBoolean() ? 1 : -1;
                steps.add(perturbation(climber.probe().near(domain, stride, random), signs));
            }
            List<OutputMovement> movements = movements(steps, distance);
            for (int step = 0; step < movements.size(); step++) {
                if (movements.get(step).size()
                        > climbers.get(step / STEPS_PER_CLIMBER).size()) {
                    climbers.set(step / STEPS_PER_CLIMBER, movements.get(step));
                }
            }
        }
        return climbers.stream().map(OutputMovement::perturbation).toList();
    }

    private List<OutputMovement> movements(List<InputPerturbation> perturbations, double distance) {
        double[][] before = network.apply(
                perturbations.stream().map(InputPerturbation::inputs).toArray(double[][]::new));
        double[][] after = network.apply(perturbations.stream()
                .map(perturbation -> perturbation.by(distance))
                .toArray(double[][]::new));
        return IntStream.range(0, before.length)
                .mapToObj(i -> new OutputMovement(perturbations.get(i), gap(after[i], before[i], task.tolerances())))
                .toList();
    }

    /** The largest difference of any output, in its tolerances. */
    private static double gap(double[] values, double[] reference, List<Tolerance> tolerances) {
        return IntStream.range(0, values.length)
                .mapToDouble(output -> Math.abs(values[output] - reference[output])
                        / tolerances.get(output).at(reference[output]))
                .max()
                .orElseThrow();
    }
}
