package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.BranchedFormulas;
import dev.epsnet.api.formula.RampPlan;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.SingularitySearch;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.ramps.RampProof;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Chooses the ramps and guards of a target with conditions. It guesses from samples, among them pairs just on either
 * side of each switch, and changes what the proof finds in its way. Nothing here is trusted.
 */
final class RampSearch {
    private static final int SAMPLES = 512;
    private static final int CROSSINGS = 16;
    private static final int BISECTIONS = 60;

    /** A band's width, as a fraction of how far its comparison's two sides can be apart on the nearer side of it. */
    private static final double THIN = 1e-5;

    /** The same, for a band that is widened to keep the rounding of its ramp small. */
    private static final double WIDEST = 1e-2;

    /** About how many roundings of a comparison's size a ramp multiplies, with the layers that carry it and room to spare. */
    private static final double ROUNDINGS = 5_000;

    /** The shares of a tolerance that ramps get beyond the jumps that were seen, and at most. */
    private static final double SPARE_SHARE = 0.05;

    private static final double LARGEST_SHARE = 0.8;

    /** The factor by which a ramp or a guard changes each time that it is in the way. */
    private static final double STRIDE = 32;

    /** A ramp that was in the way this many times, each time steeper, gets a band. */
    private static final int TRIES_WITHOUT_BAND = 4;

    private static final int MOST_TRIES = 8;

    /** A distance that is this fraction of another is taken for rounding. */
    private static final double NEGLIGIBLE = 1e-12;

    private final ManifoldDomain domain;
    private final List<String> outputs;
    private final BranchedFormulas branched;
    private final List<Tolerance> tolerances;
    private final Precision precision;
    private final RampedProgram sharp;
    private final List<Sample> samples = new ArrayList<>();

    /** For each switch, the largest jump of an output that was seen at it, in tolerances. */
    private final double[] jumps;

    private final int[] rampTries;
    private final int[] guardTries;

    private record Sample(Site site, double[] arguments, double[] trace, BitSet taken) {}

    RampSearch(Problem problem, Manifold manifold, BranchedFormulas branched, Precision precision) {
        this.domain = new ManifoldDomain(manifold);
        this.outputs = problem.outputs();
        this.branched = branched;
        this.tolerances = problem.tolerances();
        this.precision = precision;
        this.sharp = branched.sharp();
        this.jumps = new double[sharp.switches().size()];
        this.rampTries = new int[jumps.length];
        this.guardTries = new int[sharp.poles().size()];
    }

    /** The formulas with a plan that has been proved. */
    RampedProgram run() {
        domain.spreadSites(SAMPLES, new SplittableRandom(0)).forEach(site -> samples.add(sample(site)));
        List<Sample> spread = List.copyOf(samples);
        spread.forEach(sample -> function(sharp).asWritten(sample.site()));
        Arrays.setAll(jumps, index -> cross(sharp.switches().get(index), spread));
        Arrays.setAll(rampTries, index -> jumps[index] < LARGEST_SHARE ? 0 : TRIES_WITHOUT_BAND);
        while (true) {
            RampedProgram ramped = branched.ramped(plan());
            SingularitySearch.refuse(function(ramped), tolerances);
            RampProof proof = new RampProof(function(ramped), tolerances);
            Optional<RampProof.Obstacle> obstacle = proof.run();
            if (obstacle.isEmpty()) {
                return branched.ramped(withAllowancesReached(ramped.plan(), proof.bounds()));
            }
            giveWay(ramped, obstacle.get());
        }
    }

    private TargetFunction function(RampedProgram ramped) {
        return new TargetFunction(domain, new Target.Formulas(outputs, ramped));
    }

    private Sample sample(Site site) {
        double[] arguments = function(sharp).arguments(domain.coordinates(site), site);
        double[] trace = sharp.sharpTrace(arguments);
        return new Sample(site, arguments, trace, sharp.taken(trace));
    }

    /** Adds samples on both sides of the switch, and returns the largest jump between them. */
    private double cross(RampedProgram.Switch fork, List<Sample> spread) {
        List<Sample> past =
                spread.stream().filter(each -> excess(fork, each.trace()) > 0).toList();
        double jump = 0;
        for (int i = 0; i < CROSSINGS && !past.isEmpty(); i++) {
            Sample start = past.get(i * past.size() / CROSSINGS);
            int piece = start.site().piece();
            List<Sample> others = spread.stream()
                    .filter(each -> each.site().piece() == piece && excess(fork, each.trace()) <= 0)
                    .toList();
            if (others.isEmpty()) {
                continue;
            }
            List<Sample> pair = bisect(fork, others.get(i * others.size() / CROSSINGS), start, 0);
            Sample within = pair.get(0);
            Sample beyond = pair.get(1);
            if (meetsPole(start, beyond, within)) {
                // No guard can be idle right up to a pole, so it gets the room of a band.
                double level =
                        THIN / 2 * side(fork, spread.stream().map(Sample::trace).toList());
                beyond = bisect(fork, beyond, start, level).get(1);
                jump = Math.max(jump, 1);
            }
            Collections.addAll(samples, within, beyond);
            if (within.taken().get(fork.step()) || beyond.taken().get(fork.step())) {
                jump = Math.max(jump, jump(within.trace(), beyond.trace()));
            }
        }
        return jump;
    }

    /** Samples between those two, just short of that excess and just past it. */
    private List<Sample> bisect(RampedProgram.Switch fork, Sample from, Sample to, double level) {
        Sample[] pair = {from, to};
        for (int round = 0; round < BISECTIONS; round++) {
            Sample middle = sample(domain.between(pair[0].site(), pair[1].site()));
            pair[excess(fork, middle.trace()) > level ? 1 : 0] = middle;
        }
        return List.of(pair);
    }

    /** Whether an operation that only the second branch takes comes to its pole on the way to the switch. */
    private boolean meetsPole(Sample start, Sample beyond, Sample within) {
        return sharp.poles().stream()
                .filter(pole ->
                        beyond.taken().get(pole.step()) && !within.taken().get(pole.step()))
                .anyMatch(pole -> fromPole(pole, beyond) < NEGLIGIBLE * fromPole(pole, start));
    }

    private static double fromPole(RampedProgram.Pole pole, Sample sample) {
        double argument = sample.trace()[pole.argument()];
        return pole.domain().equals(Interval.ALL)
                ? Math.abs(argument)
                : Math.min(argument - pole.domain().low(), pole.domain().high() - argument);
    }

    /** How far the excess reaches on the nearer side of zero, unless that is the edge of the domain. */
    private static double side(RampedProgram.Switch fork, List<double[]> traces) {
        double above = largest(traces, trace -> excess(fork, trace));
        double below = largest(traces, trace -> -excess(fork, trace));
        double span = Math.max(above, below) > 0 ? Math.max(above, below) : 1;
        return Math.min(above, below) > NEGLIGIBLE * span ? Math.min(above, below) : span;
    }

    private double jump(double[] trace, double[] other) {
        return IntStream.range(0, outputs.size())
                .mapToDouble(output -> {
                    int step = sharp.program().resultStep(output);
                    return Math.abs(trace[step] - other[step])
                            / tolerances.get(output).at(trace[step]);
                })
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    private static double excess(RampedProgram.Switch fork, double[] trace) {
        return trace[fork.left()] - trace[fork.right()];
    }

    private RampPlan plan() {
        List<RampPlan.Guard> guards =
                IntStream.range(0, guardTries.length).mapToObj(this::guard).toList();
        RampedProgram guarded = branched.ramped(
                new RampPlan(sharp.plan().ramps(), guards, sharp.plan().allowances()));
        List<double[]> traces = samples.stream()
                .map(sample -> guarded.sharpTrace(sample.arguments()))
                .toList();
        List<RampPlan.Ramp> ramps = IntStream.range(0, rampTries.length)
                .mapToObj(index -> ramp(index, guarded.switches().get(index), traces))
                .toList();
        double share = IntStream.range(0, rampTries.length)
                .filter(index -> rampTries[index] < TRIES_WITHOUT_BAND)
                .mapToDouble(index -> rampTries[index] < 2 ? SPARE_SHARE + 1.25 * jumps[index] : LARGEST_SHARE)
                .reduce(0, (most, each) -> Math.max(most, Math.min(each, LARGEST_SHARE)));
        return new RampPlan(
                ramps,
                guards,
                tolerances.stream().map(tolerance -> share * tolerance.amount()).toList());
    }

    /** Limits between the arguments that were seen where the branch is taken, and the pole. */
    private RampPlan.Guard guard(int index) {
        RampedProgram.Pole pole = sharp.poles().get(index);
        Interval seen = Interval.EMPTY;
        double least = Double.POSITIVE_INFINITY;
        for (Sample sample : samples) {
            if (sample.taken().get(pole.step())) {
                seen = seen.hull(Interval.of(sample.trace()[pole.argument()]));
                least = Math.min(least, Math.abs(sample.trace()[pole.argument()]));
            }
        }
        if (!seen.isBounded()) {
            return RampPlan.Guard.OPEN;
        }
        double share = 0.5 / Math.pow(STRIDE, guardTries[index]);
        if (pole.isDivision() && seen.contains(0)) {
            return new RampPlan.Guard(new Interval(share * least, Double.MAX_VALUE), true);
        }
        // A power's or a quotient's pole is at zero, which the operator's domain does not show.
        Interval side = seen.low() > 0 ? Interval.NON_NEGATIVE : Interval.NON_NEGATIVE.negate();
        Interval room = pole.domain().equals(Interval.ALL) ? side : pole.domain();
        if (!room.contains(seen)) {
            return RampPlan.Guard.OPEN;
        }
        return new RampPlan.Guard(
                new Interval(
                        Double.isFinite(room.low())
                                ? room.low() + share * (seen.low() - room.low())
                                : -Double.MAX_VALUE,
                        Double.isFinite(room.high())
                                ? room.high() + share * (seen.high() - room.high())
                                : Double.MAX_VALUE),
                false);
    }

    private RampPlan.Ramp ramp(int index, RampedProgram.Switch fork, List<double[]> traces) {
        ToDoubleFunction<double[]> gap = trace -> Math.abs(trace[fork.beyond()] - trace[fork.within()]);
        double side = side(fork, traces);
        double span = Math.max(side, largest(traces, trace -> Math.abs(excess(fork, trace))));
        int tries = rampTries[index];
        if (tries < TRIES_WITHOUT_BAND) {
            double slope = largest(
                    traces,
                    trace -> excess(fork, trace) > 0
                            ? gap.applyAsDouble(trace) / Math.max(excess(fork, trace), WIDEST * side)
                            : 0);
            double least = largest(traces, gap) / span;
            return new RampPlan.Ramp(rounded(Math.max(8 * slope, least) * Math.pow(STRIDE, tries)), 0);
        }
        double size = largest(traces, trace -> Math.abs(trace[fork.left()]) + Math.abs(trace[fork.right()]));
        double widestGap = largest(traces, trace -> excess(fork, trace) > 0 ? gap.applyAsDouble(trace) : 0);
        List<double[]> near = traces.stream()
                .filter(trace -> Math.abs(excess(fork, trace)) <= THIN * side)
                .toList();
        double gapAtSwitch = largest(near, gap);
        // The ramp rises to the widest gap, and its rounding counts against the least error that is allowed anywhere.
        double rise = jumps[index] * (gapAtSwitch > 0 ? Math.max(1, widestGap / gapAtSwitch) : 1) * looseness(near);
        double forRounding = ROUNDINGS * precision.error(1, size) * rise;
        double band = rounded(Math.min(WIDEST * side, Math.max(THIN * side, forRounding)));
        double height = 2 * widestGap * Math.pow(STRIDE, tries - TRIES_WITHOUT_BAND);
        return new RampPlan.Ramp(rounded((height > 0 ? height : 1) / band), band);
    }

    /** How many times the error allowed at those places is the least that is allowed at any sample. */
    private double looseness(List<double[]> places) {
        double most = 1;
        for (int output = 0; output < outputs.size(); output++) {
            int step = sharp.program().resultStep(output);
            Tolerance tolerance = tolerances.get(output);
            double least = samples.stream()
                    .mapToDouble(sample -> tolerance.at(sample.trace()[step]))
                    .filter(allowed -> allowed > 0)
                    .reduce(Double.MAX_VALUE, Math::min);
            most = Math.max(most, largest(places, trace -> tolerance.at(trace[step])) / least);
        }
        return most;
    }

    private static double largest(List<double[]> traces, ToDoubleFunction<double[]> measure) {
        return traces.stream().mapToDouble(measure).filter(Double::isFinite).reduce(0, Math::max);
    }

    private static double rounded(double value) {
        return Math.min(Double.MAX_VALUE, Wording.rounded(value, 1, RoundingMode.CEILING));
    }

    /** With a little room, so that the proof goes through again where Math differs in the last place. */
    private static RampPlan withAllowancesReached(RampPlan plan, double[] reached) {
        return new RampPlan(
                plan.ramps(),
                plan.guards(),
                IntStream.range(0, reached.length)
                        .mapToObj(output -> reached[output] == 0
                                ? 0
                                : Math.max(
                                        1.01 * reached[output],
                                        0.01 * plan.allowances().get(output)))
                        .toList());
    }

    private void giveWay(RampedProgram ramped, RampProof.Obstacle obstacle) {
        BitSet causes = obstacle.causes();
        boolean guardBinds =
                causes.stream().anyMatch(step -> ramped.clampAt(step).isPresent());
        int most = 0;
        for (int index = 0; guardBinds && index < guardTries.length; index++) {
            RampedProgram.Pole pole = ramped.poles().get(index);
            // A guard's steps lie between those of the guard before it and its own operation.
            int clamp = causes.previousSetBit(pole.step());
            if (clamp > (index == 0 ? -1 : ramped.poles().get(index - 1).step())
                    && ramped.clampAt(clamp).isPresent()) {
                most = Math.max(most, ++guardTries[index]);
            }
        }
        for (int index = 0; !guardBinds && index < rampTries.length; index++) {
            if (causes.get(ramped.switches().get(index).step())) {
                most = Math.max(most, ++rampTries[index]);
            }
        }
        if (most == 0 || most > MOST_TRIES) {
            String cause = causes.isEmpty()
                    ? "the target"
                    : Wording.quote(ramped.program().source(causes.nextSetBit(0)));
            throw new OutOfReachException("No bound was found for " + cause + " near "
                    + domain.describe(obstacle.cell().centre())
                    + ". Each branch must stay finite up to its switch, and a little past it.");
        }
    }
}
