package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A continuous program that stands in for formulas with conditions, and the way back from it to what was written. Each
 * switch is its first branch where its comparison holds, equality included, and past that moves to the second along a
 * ramp.
 */
public final class RampedProgram {
    /**
     * The step that stands for {@code within} where {@code left <= right}, and for {@code beyond} elsewhere.
     *
     * @param band says where its band lies, if it has one
     */
    public record Switch(
            int step,
            int left,
            int right,
            int within,
            int beyond,
            RampPlan.Ramp ramp,
            Optional<Threshold> threshold,
            String band) {}

    /** The value at which a comparison of an input with a constant turns. */
    public record Threshold(int input, double value) {}

    /**
     * A step that stands for its argument, but stays within limits.
     *
     * @param isChosen whether the plan chose them, so that they must be shown to hold wherever the branch is taken.
     *     Otherwise they are an operator's domain, and hold wherever the formula is defined
     */
    public record Clamp(int argument, Interval limits, boolean isChosen) {}

    /** The step of an operation for which the plan has a guard, with the step and the domain of the guarded argument. */
    public record Pole(int step, int argument, boolean isDivision, Interval domain) {}

    private final Program program;
    private final RampPlan plan;
    private final List<Switch> switches;
    private final Map<Integer, Switch> switchAt;
    private final Map<Integer, Clamp> clampAt;
    private final List<Pole> poles;
    private final boolean isSharp;

    /** The steps that depend on a switch or a clamp, and so may differ from their written values. */
    private final BitSet afterSwitch = new BitSet();

    RampedProgram(
            Program program,
            RampPlan plan,
            Map<Integer, Switch> switches,
            Map<Integer, Clamp> clamps,
            List<Pole> poles,
            boolean isSharp) {
        this.program = program;
        this.plan = plan;
        this.switches = List.copyOf(switches.values());
        this.switchAt = Map.copyOf(switches);
        this.clampAt = Map.copyOf(clamps);
        this.poles = List.copyOf(poles);
        this.isSharp = isSharp;
        List<Step> steps = program.steps();
        for (int step = 0; step < steps.size(); step++) {
            afterSwitch.set(
                    step,
                    switches.containsKey(step)
                            || clamps.containsKey(step)
                            || steps.get(step).operands().stream().anyMatch(afterSwitch::get));
        }
    }

    public Program program() {
        return program;
    }

    /** Whether it has no ramps yet, so that its {@link #program} stands in for nothing. */
    public boolean isSharp() {
        return isSharp;
    }

    public RampPlan plan() {
        return plan;
    }

    /** In the order of the plan's ramps. */
    public List<Switch> switches() {
        return switches;
    }

    /** In the order of the plan's guards. */
    public List<Pole> poles() {
        return poles;
    }

    public Optional<Switch> switchAt(int step) {
        return Optional.ofNullable(switchAt.get(step));
    }

    public Optional<Clamp> clampAt(int step) {
        return Optional.ofNullable(clampAt.get(step));
    }

    /**
     * Whether all of the switch's band is left out. Otherwise its second branch is as it was written, and only the
     * points at which the ramp falls short of that are.
     */
    public boolean leavesOutWholeBand(Switch fork) {
        return afterSwitch.get(fork.beyond());
    }

    /** Where each band lies, in words. */
    public List<String> bands() {
        return switches.stream()
                .filter(each -> each.ramp().band() > 0)
                .map(Switch::band)
                .distinct()
                .toList();
    }

    /** The value of every step in floating point, with each switch sharp as it was written. */
    public double[] sharpTrace(double[] arguments) {
        List<Step> steps = program.steps();
        double[] values = new double[steps.size()];
        for (int i = 0; i < values.length; i++) {
            Switch fork = switchAt.get(i);
            if (fork != null) {
                double excess = values[fork.left()] - values[fork.right()];
                values[i] = Double.isNaN(excess) ? excess : values[excess <= 0 ? fork.within() : fork.beyond()];
            } else if (steps.get(i) instanceof Step.Apply apply) {
                values[i] = apply.operator().apply(values[apply.left()], values[apply.right()]);
            } else if (steps.get(i) instanceof Step.Call call) {
                values[i] = Program.called(call, operand -> values[operand]);
            } else if (steps.get(i) instanceof Step.Input input) {
                values[i] = arguments[input.index()];
            } else {
                values[i] = ((Step.Constant) steps.get(i)).value();
            }
        }
        return values;
    }

    /** The steps that the written formulas compute on the way to a {@link #sharpTrace}. */
    public BitSet taken(double[] trace) {
        BitSet taken = new BitSet();
        IntStream.range(0, program.resultCount()).map(program::resultStep).forEach(taken::set);
        for (int i = taken.length() - 1; i >= 0; i = taken.previousSetBit(i - 1)) {
            Switch fork = switchAt.get(i);
            if (fork != null) {
                taken.set(fork.left());
                taken.set(fork.right());
                taken.set(trace[fork.left()] <= trace[fork.right()] ? fork.within() : fork.beyond());
            } else {
                program.steps().get(i).operands().forEach(taken::set);
            }
        }
        return taken;
    }

    /** The operation, if any, whose argument is clearly outside its domain on the way to a {@link #sharpTrace}. */
    public OptionalInt undefinedStep(List<Interval> box, double[] trace) {
        List<Interval> ranges = program.trace(Arithmetic.INTERVALS, box);
        return taken(trace).stream().filter(step -> isClamped(step, ranges)).findFirst();
    }

    private boolean isClamped(int step, List<Interval> trace) {
        Clamp clamp = clampAt.get(step);
        return clamp != null
                && trace.get(clamp.argument()).intersect(clamp.limits()).isEmpty();
    }

    /** Whether no point of a small box is in a band, and no clamp is seen to hide there that a formula has no value. */
    public boolean covers(List<Interval> box) {
        List<Interval> trace = program.trace(Arithmetic.INTERVALS, box);
        List<Step> steps = program.steps();
        BitSet doubtful = new BitSet();
        for (int i = 0; i < steps.size(); i++) {
            Switch fork = switchAt.get(i);
            if (fork != null) {
                doubtful.set(i, isDoubtful(fork, box, trace, doubtful));
            } else {
                doubtful.set(
                        i,
                        isClamped(i, trace) || steps.get(i).operands().stream().anyMatch(doubtful::get));
            }
        }
        return IntStream.range(0, program.resultCount())
                .map(program::resultStep)
                .noneMatch(doubtful::get);
    }

    private boolean isDoubtful(Switch fork, List<Interval> box, List<Interval> trace, BitSet doubtful) {
        // The proof holds for every member of a constant's enclosure, and so for the double that stands for it.
        Interval excess = fork.threshold()
                        .filter(threshold -> box.get(threshold.input()).equals(Interval.of(threshold.value())))
                        .isPresent()
                ? Interval.ZERO
                : trace.get(fork.left()).minus(trace.get(fork.right()));
        boolean mayGoEitherWay = afterSwitch.get(fork.left()) || afterSwitch.get(fork.right());
        double gap = trace.get(fork.beyond()).minus(trace.get(fork.within())).magnitude();
        boolean mayBeInBand = fork.ramp().band() > 0
                && excess.high() > 0
                && excess.low() < fork.ramp().band()
                && (leavesOutWholeBand(fork)
                        || !(gap <= excess.times(fork.ramp().steepness()).low()));
        return mayBeInBand
                || excess.isEmpty()
                || doubtful.get(fork.left())
                || doubtful.get(fork.right())
                || ((mayGoEitherWay || excess.low() <= 0) && doubtful.get(fork.within()))
                || ((mayGoEitherWay || excess.high() > 0) && doubtful.get(fork.beyond()));
    }
}
