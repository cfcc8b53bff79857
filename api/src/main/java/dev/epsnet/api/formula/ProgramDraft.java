package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;

/** A program that is being rewritten. Equal steps appear once, and each has an interval that holds it on the domain. */
final class ProgramDraft {
    /** The most steps that are followed back from one, in search of a step of which it is a function. */
    private static final int MAX_FOLLOWED = 200;

    private final List<Interval> inputRanges;
    private final List<Step> steps = new ArrayList<>();
    private final List<FormulaExcerpt> sources = new ArrayList<>();
    private final List<Interval> ranges = new ArrayList<>();
    private final Map<Object, Integer> known = new HashMap<>();
    private final BitSet irregular = new BitSet();

    ProgramDraft(List<Interval> inputRanges) {
        this.inputRanges = inputRanges;
    }

    /** A step, and a later one as a program in that one alone. */
    record Dependence(int argument, Program function) {}

    Step get(int step) {
        return steps.get(step);
    }

    Interval range(int step) {
        return ranges.get(step);
    }

    FormulaExcerpt source(int step) {
        return sources.get(step);
    }

    /** Whether the step may be undefined somewhere, or be zero on a whole region. */
    boolean isIrregular(int step) {
        return irregular.get(step);
    }

    /** Adds a step of another program, whose operands have those numbers here. */
    int copy(Step step, IntUnaryOperator numbers, FormulaExcerpt source) {
        Step moved = step.reading(numbers);
        // Inexact constants that look alike may differ.
        boolean isInexact =
                step instanceof Step.Constant constant && !constant.enclosure().isPoint();
        return add(moved, isInexact ? new Object() : moved, source);
    }

    int constant(Interval enclosure, FormulaExcerpt source) {
        return copy(new Step.Constant(enclosure.middle(), enclosure), IntUnaryOperator.identity(), source);
    }

    int apply(Operator operator, int left, int right, FormulaExcerpt source) {
        Step.Apply apply = new Step.Apply(operator, left, right);
        Interval range = operator.apply(range(left), range(right));
        boolean folds = get(left) instanceof Step.Constant && get(right) instanceof Step.Constant && range.isBounded();
        return add(folds ? new Step.Constant(range.middle(), range) : apply, apply, source);
    }

    int call(CalledFunction function, int argument, FormulaExcerpt source) {
        Step.Call call = new Step.Call(function, List.of(argument));
        return add(call, call, source);
    }

    private int add(Step step, Object identity, FormulaExcerpt source) {
        return known.computeIfAbsent(identity, key -> {
            int index = steps.size();
            ranges.add(enclosure(step));
            irregular.set(
                    index,
                    !step.isDefinedOn(ranges)
                            || hasKink(step)
                            || range(index).equals(Interval.ZERO)
                            || step.operands().stream().anyMatch(irregular::get));
            steps.add(step);
            sources.add(source);
            return index;
        });
    }

    private Interval enclosure(Step step) {
        if (step instanceof Step.Apply apply) {
            return apply.operator().apply(range(apply.left()), range(apply.right()));
        }
        if (step instanceof Step.Call call) {
            return call.function().over(call.arguments(ranges));
        }
        return step instanceof Step.Input input ? inputRanges.get(input.index()) : ((Step.Constant) step).enclosure();
    }

    private static boolean hasKink(Step step) {
        return step instanceof Step.Apply apply
                && List.of(Operator.ABS, Operator.MIN, Operator.MAX).contains(apply.operator());
    }

    /** The earlier steps of which alone the step is a function, nearest first. */
    List<Dependence> dependences(int step) {
        List<Dependence> found = new ArrayList<>();
        TreeSet<Integer> frontier = new TreeSet<>(List.of(step));
        TreeMap<Integer, Step> body = new TreeMap<>();
        while (body.size() < MAX_FOLLOWED && !frontier.isEmpty()) {
            // An input has no operands to follow, so it stays, and whatever else there is must lead to it.
            Integer latest = frontier.descendingSet().stream()
                    .filter(each -> !get(each).operands().isEmpty())
                    .findFirst()
                    .orElse(null);
            // A root must stay a step of the target, where it is checked to be the only one.
            if (latest == null
                    || (get(latest) instanceof Step.Call call && call.function() instanceof ImplicitFunction)) {
                break;
            }
            frontier.remove(latest);
            body.put(latest, get(latest));
            for (int operand : get(latest).operands()) {
                if (get(operand) instanceof Step.Constant) {
                    body.put(operand, get(operand));
                } else {
                    frontier.add(operand);
                }
            }
            if (frontier.size() == 1) {
                TreeMap<Integer, Step> whole = new TreeMap<>(body);
                whole.put(frontier.first(), new Step.Input(0));
                found.add(new Dependence(frontier.first(), program(List.of("argument"), whole, step)));
            }
        }
        return found;
    }

    /** The steps from which those are computed, themselves included. */
    BitSet cone(int... results) {
        BitSet cone = new BitSet();
        Arrays.stream(results).forEach(cone::set);
        for (int step = cone.length() - 1; step >= 0; step = cone.previousSetBit(step - 1)) {
            get(step).operands().forEach(cone::set);
        }
        return cone;
    }

    /** The program with those results, and no step that they do not need. */
    Program program(List<String> inputs, int... results) {
        TreeMap<Integer, Step> needed = new TreeMap<>();
        cone(results).stream().forEach(step -> needed.put(step, get(step)));
        return program(inputs, needed, results);
    }

    private Program program(List<String> inputs, SortedMap<Integer, Step> body, int... results) {
        int[] kept = body.keySet().stream().mapToInt(Integer::intValue).toArray();
        IntUnaryOperator numbers = step -> Arrays.binarySearch(kept, step);
        return new Program(
                inputs,
                body.values().stream().map(step -> step.reading(numbers)).toList(),
                body.keySet().stream().map(sources::get).toList(),
                Arrays.stream(results).map(numbers).toArray());
    }
}
