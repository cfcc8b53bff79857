package dev.epsnet.api.formula;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Formulas with conditions, rewritten so that both branches of each can be computed everywhere. A condition becomes
 * <i>switches</i>, one for each comparison. In a branch, a value that was compared with a constant is clamped to its
 * side of it, and an operation that may still be undefined is marked for a guard. None of this changes the function.
 *
 * <p>Saved models list their ramps and guards in the order in which they are made here, so that must never change.
 */
public final class BranchedFormulas {
    /** The most comparisons in a target, each counted in every branch that reaches it. */
    public static final int MAX_COMPARISONS = 256;

    /**
     * The step that is {@code within} where {@code left <= right}, and {@code beyond} elsewhere.
     *
     * @param written the comparison, in the steps that were parsed
     */
    record Fork(int left, int right, int within, int beyond, Condition.AtMost written) {}

    /**
     * An operation of a branch that may be undefined where the branch is not taken.
     *
     * @param hasPole whether clamping its argument to the operator's domain is not enough
     */
    record Hazard(Step.Apply apply, boolean hasPole) {}

    private final Scope parsed;
    private final List<Interval> inputRanges;
    private final Scope rewritten;
    private final List<Interval> ranges = new ArrayList<>();
    private final Map<Integer, Fork> forks = new HashMap<>();
    private final Map<Integer, Hazard> hazards = new HashMap<>();
    private final List<Integer> results;
    private int comparisons;

    BranchedFormulas(Scope parsed, List<Integer> parsedResults, List<Interval> inputRanges) {
        this.parsed = parsed;
        this.inputRanges = List.copyOf(inputRanges);
        this.rewritten = new Scope(parsed.inputs(), Map.of());
        Region everywhere = new Region(Map.of(), false);
        this.results = parsedResults.stream().map(everywhere::value).toList();
    }

    /** The formulas with no ramps chosen, which are good only for their {@linkplain RampedProgram#sharpTrace values}. */
    public RampedProgram sharp() {
        RampPlan blank = new RampPlan(
                Collections.nCopies(forks.size(), new RampPlan.Ramp(0, 0)),
                Collections.nCopies(guardCount(), RampPlan.Guard.OPEN),
                Collections.nCopies(results.size(), 0.0));
        return write(blank, true);
    }

    private int guardCount() {
        return (int) hazards.values().stream().filter(Hazard::hasPole).count();
    }

    /** The continuous formulas that the plan makes of these. */
    public RampedProgram ramped(RampPlan plan) {
        if (plan.ramps().size() != forks.size()
                || plan.guards().size() != guardCount()
                || plan.allowances().size() != results.size()) {
            throw new OutOfReachException("The ramps that the model records do not fit the conditions of its target.");
        }
        return write(plan, false);
    }

    private RampedProgram write(RampPlan plan, boolean isSharp) {
        RampWriter writer = new RampWriter(plan);
        for (int step = 0; step < rewritten.size(); step++) {
            Fork fork = forks.get(step);
            Hazard hazard = hazards.get(step);
            if (fork != null) {
                writer.ramp(fork, parsed, rewritten.source(step));
            } else if (hazard != null) {
                writer.guard(hazard, domain(hazard.apply()), rewritten.source(step));
            } else {
                writer.copy(rewritten.get(step), rewritten.source(step));
            }
        }
        return writer.finish(parsed.inputs(), results, isSharp);
    }

    private Interval domain(Step.Apply apply) {
        return apply.operator().domain(range(apply.right()));
    }

    /** Holds the written value of a rewritten step, so it depends on no plan. */
    private Interval range(int step) {
        for (int next = ranges.size(); next <= step; next++) {
            Fork fork = forks.get(next);
            if (fork != null) {
                ranges.add(ranges.get(fork.within()).hull(ranges.get(fork.beyond())));
            } else if (rewritten.get(next) instanceof Step.Apply apply) {
                ranges.add(apply.operator().apply(ranges.get(apply.left()), ranges.get(apply.right())));
            } else if (rewritten.get(next) instanceof Step.Call call) {
                ranges.add(call.function().over(call.arguments(ranges)));
            } else if (rewritten.get(next) instanceof Step.Input input) {
                ranges.add(inputRanges.get(input.index()));
            } else {
                ranges.add(((Step.Constant) rewritten.get(next)).enclosure());
            }
        }
        return ranges.get(step);
    }

    /** The parsed steps that a value needs whichever way its conditions go, leaving out what lies behind those known. */
    private BitSet needs(int value, Map<Integer, Integer> known) {
        BitSet needed = new BitSet();
        needed.set(value);
        for (int step = value; step >= 0; step = needed.previousSetBit(step - 1)) {
            if (!known.containsKey(step)) {
                parsed.get(step).operands().forEach(needed::set);
            }
        }
        return needed;
    }

    private static Condition.AtMost first(Condition condition) {
        if (condition instanceof Condition.Not not) {
            return first(not.opposite());
        }
        return condition instanceof Condition.All all ? first(all.parts().get(0)) : (Condition.AtMost) condition;
    }

    /** Adds the outcomes of comparisons that follow from that of the condition. */
    private static void deduce(Condition condition, boolean holds, Map<Condition.AtMost, Boolean> facts) {
        if (condition instanceof Condition.AtMost comparison) {
            facts.put(comparison, holds);
        } else if (condition instanceof Condition.Not not) {
            deduce(not.opposite(), !holds, facts);
        } else if (holds) {
            ((Condition.All) condition).parts().forEach(part -> deduce(part, true, facts));
        }
    }

    /** Where some comparisons have known outcomes. It rewrites parsed steps into ones that have their values there. */
    private final class Region {
        private final Map<Condition.AtMost, Boolean> facts;
        private final boolean isBranch;
        private final Map<Integer, Integer> done = new HashMap<>();

        /** The same before clamping. A comparison reads these, so that both of its branches follow from what it reads. */
        private final Map<Integer, Integer> unclamped = new HashMap<>();

        Region(Map<Condition.AtMost, Boolean> facts, boolean isBranch) {
            this.facts = facts;
            this.isBranch = isBranch;
        }

        int value(int wanted) {
            needs(wanted, done).stream().filter(step -> !done.containsKey(step)).forEach(step -> {
                int value = parsed.selection(step)
                        .map(selection -> select(selection, parsed.source(step)))
                        .orElseGet(() -> copy(step));
                unclamped.put(step, value);
                done.put(step, clamped(step, value));
            });
            return requireNonNull(done.get(wanted));
        }

        private int copy(int step) {
            FormulaExcerpt place = parsed.source(step);
            Step copy = parsed.get(step).reading(operand -> requireNonNull(done.get(operand)));
            if (!(copy instanceof Step.Apply apply)) {
                return rewritten.step(copy, List.of(step, copy.operands()), place);
            }
            Operator operator = apply.operator();
            Interval left = range(apply.left());
            Interval right = range(apply.right());
            if (!isBranch || operator.isDefinedOn(left, right)) {
                return rewritten.apply(operator, apply.left(), apply.right(), place);
            }
            Hazard hazard = new Hazard(apply, !operator.isDefinedOn(left.intersect(domain(apply)), right));
            int marked = rewritten.step(apply, hazard, place);
            hazards.put(marked, hazard);
            return marked;
        }

        /** The value of a parsed step, held to its side of each constant with which it was compared. */
        private int clamped(int step, int value) {
            int result = value;
            for (Map.Entry<Condition.AtMost, Boolean> fact : facts.entrySet()) {
                Condition.AtMost comparison = fact.getKey();
                boolean isLeft = comparison.left() == step;
                int other = isLeft ? comparison.right() : comparison.left();
                if ((isLeft || comparison.right() == step) && parsed.get(other) instanceof Step.Constant limit) {
                    boolean isBelow = isLeft == fact.getValue();
                    Interval excess = range(result).minus(limit.enclosure());
                    if (isBelow
                            ? excess.high() > limit.enclosure().width()
                            : excess.low() < -limit.enclosure().width()) {
                        result = rewritten.apply(
                                isBelow ? Operator.MIN : Operator.MAX, result, copy(other), parsed.source(step));
                    }
                }
            }
            return result;
        }

        /** The part of this region where the condition has that outcome. It takes the shared steps from here. */
        private Region where(Condition condition, boolean holds, BitSet shared) {
            Map<Condition.AtMost, Boolean> more = new LinkedHashMap<>(facts);
            deduce(condition, holds, more);
            Region part = new Region(more, true);
            shared.stream().forEach(step -> {
                part.done.put(step, part.clamped(step, value(step)));
                part.unclamped.put(step, requireNonNull(unclamped.get(step)));
            });
            return part;
        }

        private int select(Scope.Selection selection, FormulaExcerpt place) {
            countComparison(place);
            // What is computed on both sides is defined on both, and one copy serves them.
            BitSet shared = needs(selection.then(), Map.of());
            shared.and(needs(selection.otherwise(), Map.of()));
            Condition.AtMost first = first(selection.condition());
            shared.or(needs(first.left(), Map.of()));
            shared.or(needs(first.right(), Map.of()));
            Map<Condition.AtMost, Condition.AtMost> written = new HashMap<>();
            Condition condition = resolve(selection.condition(), shared, written, place);
            if (condition instanceof Condition.Known known) {
                return value(known.holds() ? selection.then() : selection.otherwise());
            }
            int then = where(selection.condition(), true, shared).value(selection.then());
            int otherwise = where(selection.condition(), false, shared).value(selection.otherwise());
            return switches(condition, then, otherwise, written, place);
        }

        /** The condition on rewritten steps, less the comparisons that go one way throughout this region. */
        private Condition resolve(
                Condition condition,
                BitSet shared,
                Map<Condition.AtMost, Condition.AtMost> written,
                FormulaExcerpt place) {
            if (condition instanceof Condition.Not not) {
                return resolve(not.opposite(), shared, written, place).negated();
            }
            if (condition instanceof Condition.All all) {
                List<Condition> parts = new ArrayList<>();
                Region region = this;
                for (Condition part : all.parts()) {
                    if (!parts.isEmpty()) {
                        countComparison(place);
                        region = region.where(all.parts().get(parts.size() - 1), true, shared);
                    }
                    parts.add(region.resolve(part, shared, written, place));
                    if (parts.contains(new Condition.Known(false))) {
                        break;
                    }
                }
                return Condition.all(parts);
            }
            Condition.AtMost comparison = (Condition.AtMost) condition;
            Boolean fact = facts.get(comparison);
            if (fact != null) {
                return new Condition.Known(fact);
            }
            Interval excess = range(value(comparison.left())).minus(range(value(comparison.right())));
            if (excess.high() <= 0 || excess.low() > 0) {
                return new Condition.Known(excess.high() <= 0);
            }
            Condition.AtMost open = new Condition.AtMost(
                    requireNonNull(unclamped.get(comparison.left())),
                    requireNonNull(unclamped.get(comparison.right())));
            written.put(open, comparison);
            return open;
        }
    }

    private void countComparison(FormulaExcerpt place) {
        if (++comparisons > MAX_COMPARISONS) {
            throw new OutOfReachException(place.owner() + " passes the limit of " + Wording.count(MAX_COMPARISONS)
                    + " comparisons, each counted in every branch that reaches it.");
        }
    }

    private int switches(
            Condition condition,
            int then,
            int otherwise,
            Map<Condition.AtMost, Condition.AtMost> written,
            FormulaExcerpt place) {
        if (condition instanceof Condition.Not not) {
            return switches(not.opposite(), otherwise, then, written, place);
        }
        if (condition instanceof Condition.All all) {
            int value = then;
            for (int part = all.parts().size() - 1; part >= 0; part--) {
                value = switches(all.parts().get(part), value, otherwise, written, place);
            }
            return value;
        }
        Condition.AtMost comparison = (Condition.AtMost) condition;
        Fork fork = new Fork(
                comparison.left(), comparison.right(), then, otherwise, requireNonNull(written.get(comparison)));
        int step = rewritten.standIn(fork, place);
        forks.put(step, fork);
        return step;
    }
}
