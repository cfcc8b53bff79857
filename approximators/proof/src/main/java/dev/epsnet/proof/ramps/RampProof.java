package dev.epsnet.proof.ramps;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Proves, by branch and bound, that outside its bands a ramped program is within its allowances of the written
 * formulas. A certificate for the program then gives one for them.
 */
public final class RampProof {
    /** About a second's work. Saved models were proved within it, so it must never fall. */
    private static final long MAX_OPERATIONS = 30_000_000;

    private static final double SMALLEST_SIDE = 0x1p-50;

    /** A split that leaves more than this part of the bounds says nothing of which side to split. */
    private static final double PLAIN_GAIN = 0.8;

    private final TargetFunction function;
    private final ManifoldDomain domain;
    private final RampedProgram ramped;
    private final List<Tolerance> tolerances;
    private final double[] bounds;
    private long operations;

    /**
     * Where the proof stopped.
     *
     * @param causes the steps of the switches and clamps that were in the way
     */
    public record Obstacle(ParameterCell cell, BitSet causes) {}

    /** {@code tolerances} are those of the written formulas. */
    public RampProof(TargetFunction function, List<Tolerance> tolerances) {
        this.function = function;
        this.domain = function.domain();
        this.ramped = function.target().ramped().orElseThrow();
        this.tolerances = tolerances;
        this.bounds = new double[tolerances.size()];
    }

    /** The departure of each output that a {@link #run} with no obstacle proved. */
    public double[] bounds() {
        return bounds.clone();
    }

    /**
     * Proves the plan of a target that has one.
     *
     * @throws OutOfReachException if it cannot
     */
    public static void require(TargetFunction function, List<Tolerance> tolerances) {
        function.target()
                .ramped()
                .flatMap(ramped -> new RampProof(function, tolerances).run())
                .ifPresent(obstacle -> {
                    throw new OutOfReachException("The model's ramps cannot be shown to follow its conditions near "
                            + function.domain().describe(obstacle.cell().centre()) + ".");
                });
    }

    private record BoundedCell(ParameterCell cell, double[] bounds, BitSet causes) {}

    /** Runs the proof. */
    public Optional<Obstacle> run() {
        Deque<BoundedCell> pending = new ArrayDeque<>();
        domain.cells().forEach(cell -> pending.add(bounded(cell)));
        while (!pending.isEmpty()) {
            Interruption.check();
            BoundedCell next = pending.removeFirst();
            if (isAllowed(next)) {
                Arrays.setAll(bounds, output -> Math.max(bounds[output], next.bounds()[output]));
                continue;
            }
            List<BoundedCell> halves = operations < MAX_OPERATIONS ? halves(next) : List.of();
            if (halves.isEmpty()) {
                return Optional.of(new Obstacle(next.cell(), next.causes()));
            }
            // The worse half goes first, so that a true obstacle is soon reached.
            int worse = badness(halves.get(0)) >= badness(halves.get(1)) ? 0 : 1;
            pending.addFirst(halves.get(1 - worse));
            pending.addFirst(halves.get(worse));
        }
        return Optional.empty();
    }

    private boolean isAllowed(BoundedCell cell) {
        return IntStream.range(0, bounds.length)
                .allMatch(output ->
                        cell.bounds()[output] <= ramped.plan().allowances().get(output));
    }

    private BoundedCell bounded(ParameterCell cell) {
        if (domain.excludes(cell)) {
            operations += cell.box().size();
            return new BoundedCell(cell, new double[bounds.length], new BitSet());
        }
        RampDeparture departure = new RampDeparture(function, ramped, cell);
        operations += departure.operations() + cell.box().size();
        double[] found = new double[bounds.length];
        BitSet causes = new BitSet();
        for (int output = 0; output < found.length; output++) {
            found[output] = departure.of(output, tolerances.get(output).relative());
            if (found[output] > ramped.plan().allowances().get(output)) {
                causes.or(departure.causesOf(output));
            }
        }
        return new BoundedCell(cell, found, causes);
    }

    /** It does not depend on the allowances, so that a proof with just those that were reached splits the same cells. */
    private double badness(BoundedCell cell) {
        return IntStream.range(0, bounds.length)
                .mapToDouble(
                        output -> cell.bounds()[output] / tolerances.get(output).amount())
                .max()
                .orElseThrow();
    }

    /** Across the side that brings the bounds down the most, or else the widest; none if all are too short. */
    private List<BoundedCell> halves(BoundedCell whole) {
        ParameterCell cell = whole.cell();
        BitSet inputs = new BitSet();
        IntStream.range(0, bounds.length)
                .filter(output -> whole.bounds()[output] > 0)
                .forEach(output ->
                        inputs.or(ramped.program().inputsOf(ramped.program().resultStep(output))));
        List<BoundedCell> best = List.of();
        double least = 2 * PLAIN_GAIN * badness(whole);
        List<BoundedCell> widest = List.of();
        double longest = 0;
        BitSet axes = function.parametersBehind(cell.piece(), inputs);
        axes.or(domain.undecidedAxes(cell));
        for (int axis : axes.stream().toArray()) {
            double side = domain.relativeWidth(cell, axis);
            if (side > SMALLEST_SIDE && !cell.isAtResolution(axis) && operations < MAX_OPERATIONS) {
                List<BoundedCell> halves =
                        cell.halves(axis).stream().map(this::bounded).toList();
                double sum = badness(halves.get(0)) + badness(halves.get(1));
                if (sum < least) {
                    least = sum;
                    best = halves;
                }
                if (side > longest) {
                    longest = side;
                    widest = halves;
                }
            }
        }
        return best.isEmpty() ? widest : best;
    }

    /**
     * What the tolerances of the written formulas leave for the network, once the allowances are taken off.
     *
     * @throws OutOfReachException if they leave nothing
     */
    public static List<Tolerance> remaining(Target target, List<Tolerance> tolerances) {
        List<Double> allowances =
                target.ramped().map(ramped -> ramped.plan().allowances()).orElse(List.of());
        List<Tolerance> remaining = new ArrayList<>(tolerances);
        for (int output = 0; output < allowances.size(); output++) {
            Tolerance whole = tolerances.get(output);
            double allowance = allowances.get(output);
            double left = Interval.of(whole.amount())
                    .plus(-allowance)
                    .dividedBy(growth(whole.relative(), allowance))
                    .low();
            if (!(left > 0)) {
                throw new OutOfReachException("The ramps of the target's conditions take up all of the tolerance.");
            }
            remaining.set(output, allowance == 0 ? whole : new Tolerance(left, whole.relative()));
        }
        return remaining;
    }

    /** A fraction of the ramped value is up to this many times that fraction of the written one. */
    private static double growth(boolean relative, double allowance) {
        return relative ? Rounding.sumUp(1, allowance) : 1;
    }

    /** The certificate for the written formulas, from one for the target that stands in for them. */
    public static Certificate forWritten(Target target, Certificate certificate) {
        if (target.ramped().isEmpty()) {
            return certificate;
        }
        RampedProgram ramped = target.ramped().get();
        List<Certificate.Bound> bounds = new ArrayList<>();
        for (Certificate.Bound bound : certificate.bounds()) {
            double allowance = ramped.plan().allowances().get(bounds.size());
            double total =
                    Rounding.sumUp(Rounding.productUp(bound.value(), growth(bound.relative(), allowance)), allowance);
            Map<String, Double> parts = new LinkedHashMap<>(bound.parts());
            if (!parts.isEmpty()) {
                parts.put("ramps", total - bound.value());
            }
            bounds.add(allowance == 0 ? bound : new Certificate.Bound(total, bound.relative(), parts));
        }
        return new Certificate(
                certificate.kind(), bounds, certificate.distance(), certificate.assumptions(), ramped.bands());
    }
}
