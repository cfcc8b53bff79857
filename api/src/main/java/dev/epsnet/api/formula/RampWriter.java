package dev.epsnet.api.formula;

import static dev.epsnet.api.formula.Operator.ABS;
import static dev.epsnet.api.formula.Operator.ADD;
import static dev.epsnet.api.formula.Operator.DIVIDE;
import static dev.epsnet.api.formula.Operator.MAX;
import static dev.epsnet.api.formula.Operator.MIN;
import static dev.epsnet.api.formula.Operator.MULTIPLY;
import static dev.epsnet.api.formula.Operator.POWER;
import static dev.epsnet.api.formula.Operator.SUBTRACT;

import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the steps of {@link BranchedFormulas}, one after another, as those of a {@link RampedProgram}. */
final class RampWriter {
    private final RampPlan plan;
    private final List<Step> steps = new ArrayList<>();
    private final List<FormulaExcerpt> sources = new ArrayList<>();
    private final List<Integer> written = new ArrayList<>();
    private final Map<Integer, RampedProgram.Switch> switches = new LinkedHashMap<>();
    private final Map<Integer, RampedProgram.Clamp> clamps = new HashMap<>();
    private final List<RampedProgram.Pole> poles = new ArrayList<>();

    RampWriter(RampPlan plan) {
        this.plan = plan;
    }

    void copy(Step step, FormulaExcerpt place) {
        written.add(add(step.reading(written::get), place));
    }

    /** The second branch, clamped to within steepness·max(left - right, 0) of the first. */
    void ramp(BranchedFormulas.Fork fork, Scope parsed, FormulaExcerpt place) {
        RampPlan.Ramp ramp = plan.ramps().get(switches.size());
        int left = written.get(fork.left());
        int right = written.get(fork.right());
        int within = written.get(fork.within());
        int beyond = written.get(fork.beyond());
        int excess = apply(SUBTRACT, left, right, place);
        // A steep ramp that went on past its band would make huge numbers, and round by as much.
        int run = ramp.band() > 0 ? apply(MIN, excess, constant(ramp.band(), place), place) : excess;
        int room =
                apply(MULTIPLY, constant(ramp.steepness(), place), apply(MAX, run, constant(0, place), place), place);
        int floor = apply(MAX, beyond, apply(SUBTRACT, within, room, place), place);
        int step = apply(MIN, floor, apply(ADD, within, room, place), place);
        Step low = parsed.get(fork.written().left());
        Step high = parsed.get(fork.written().right());
        String first = named(parsed, fork.written().left());
        String second = named(parsed, fork.written().right());
        String band = (low instanceof Step.Constant ? second + " is below " + first : first + " is above " + second)
                + " by less than " + Wording.number(ramp.band(), 17) + ", where " + Wording.quote(place.text())
                + " may jump";
        switches.put(
                step,
                new RampedProgram.Switch(
                        step,
                        left,
                        right,
                        within,
                        beyond,
                        ramp,
                        threshold(low, high).or(() -> threshold(high, low)),
                        band));
        written.add(step);
    }

    private static String named(Scope parsed, int step) {
        return parsed.get(step) instanceof Step.Constant constant
                ? Wording.number(constant.value(), 17)
                : Wording.quote(parsed.source(step).text());
    }

    private static Optional<RampedProgram.Threshold> threshold(Step one, Step other) {
        return one instanceof Step.Input input && other instanceof Step.Constant constant
                ? Optional.of(new RampedProgram.Threshold(input.index(), constant.value()))
                : Optional.empty();
    }

    void guard(BranchedFormulas.Hazard hazard, Interval domain, FormulaExcerpt place) {
        Operator operator = hazard.apply().operator();
        int left = written.get(hazard.apply().left());
        int right = written.get(hazard.apply().right());
        int argument = operator == DIVIDE ? right : left;
        RampPlan.Guard guard = hazard.hasPole()
                ? plan.guards().get(poles.size())
                : new RampPlan.Guard(domain.intersect(RampPlan.Guard.OPEN.limits()), false);
        int safe;
        if (guard.ofSize() && operator == DIVIDE) {
            int size = clamp(apply(ABS, right, right, place), guard.limits(), hazard.hasPole(), place);
            safe = apply(
                    DIVIDE, apply(MULTIPLY, left, right, place), apply(POWER, size, constant(2, place), place), place);
        } else {
            int clamped = clamp(argument, guard.limits(), hazard.hasPole(), place);
            safe = operator == DIVIDE
                    ? apply(DIVIDE, left, clamped, place)
                    : apply(operator, clamped, operator.isUnary() ? clamped : right, place);
        }
        if (hazard.hasPole()) {
            poles.add(new RampedProgram.Pole(safe, argument, operator == DIVIDE, domain));
        }
        written.add(safe);
    }

    private int clamp(int argument, Interval limits, boolean isChosen, FormulaExcerpt place) {
        int step = argument;
        if (limits.low() > -Double.MAX_VALUE) {
            step = apply(MAX, step, constant(limits.low(), place), place);
        }
        if (limits.high() < Double.MAX_VALUE) {
            step = apply(MIN, step, constant(limits.high(), place), place);
        }
        if (step != argument) {
            clamps.put(step, new RampedProgram.Clamp(argument, limits, isChosen));
        }
        return step;
    }

    RampedProgram finish(List<String> inputs, List<Integer> results, boolean isSharp) {
        Program program = new Program(
                inputs, steps, sources, results.stream().mapToInt(written::get).toArray());
        return new RampedProgram(program, plan, switches, clamps, poles, isSharp);
    }

    private int constant(double value, FormulaExcerpt place) {
        return add(new Step.Constant(value, Interval.of(value)), place);
    }

    private int apply(Operator operator, int left, int right, FormulaExcerpt place) {
        return add(new Step.Apply(operator, left, right), place);
    }

    private int add(Step step, FormulaExcerpt place) {
        steps.add(step);
        sources.add(place);
        return steps.size() - 1;
    }
}
