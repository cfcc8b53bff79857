package dev.epsnet.api.formula;

import static dev.epsnet.api.formula.Operator.ADD;
import static dev.epsnet.api.formula.Operator.DIVIDE;
import static dev.epsnet.api.formula.Operator.MULTIPLY;
import static dev.epsnet.api.formula.Operator.SUBTRACT;
import static java.util.Objects.requireNonNull;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a {@code root} that has been read into a call of an {@link ImplicitFunction}. Its arguments are sub-expressions
 * that do not depend on the unknown, and as few as can be found, since each is a dimension in which to approximate.
 * Saved models are verified against that call, so the choice must never change.
 */
final class RootExtraction {
    /** The most roots whose expressions are solved within each other. Each multiplies the work by some tens. */
    static final int MAX_DEPTH = 2;

    /** Each end moves out by this fraction of its size, so that a root which lies on it is not lost to rounding. */
    private static final String MARGIN = "1e-12";

    private static final int ABSENT = -1;

    private record RootIdentity(int expression, int unknown, int low, int high) {}

    /** A sum or a product, as the steps of its part that depends on the unknown and of the rest. Either may be absent. */
    private record GroupedValue(Operator join, int dependent, int rest) {}

    private final Scope scope;
    private final String name;
    private final int unknown;
    private final FormulaExcerpt place;

    RootExtraction(Scope scope, String name, int unknown, FormulaExcerpt place) {
        this.scope = scope;
        this.name = name;
        this.unknown = unknown;
        this.place = place;
    }

    /** The step that holds the root. */
    int root(int expression, int low, int high) {
        if (!dependents(expression).get(expression)) {
            throw place.error("the expression does not depend on " + Wording.quote(name) + ".");
        }
        if (scope.get(low) instanceof Step.Constant a
                && scope.get(high) instanceof Step.Constant b
                && a.value() >= b.value()) {
            throw place.error("in root(EXPRESSION, NAME, LOW, HIGH), LOW must be below HIGH.");
        }
        List<Integer> ends = List.of(low, high, moved(SUBTRACT, low, high), moved(ADD, high, low));
        int regrouped = regrouped(expression);
        int chosen = arguments(regrouped, low, high).size()
                        < arguments(expression, low, high).size()
                ? regrouped
                : expression;
        List<Integer> arguments = arguments(chosen, low, high);
        List<String> names = IntStream.range(0, arguments.size())
                .mapToObj(i -> "argument" + i)
                .toList();
        ImplicitFunction function = new ImplicitFunction(
                scope.part(
                        ImplicitFunction.with(names, name), ImplicitFunction.with(arguments, unknown), List.of(chosen)),
                scope.part(names, arguments, ends));
        if (function.depth() > MAX_DEPTH) {
            throw new OutOfReachException(place.owner() + ", position " + (place.start() + 1) + ": more than "
                    + MAX_DEPTH + " roots are solved within each other, which is the limit.");
        }
        return scope.step(
                arguments.isEmpty() ? constant(function) : new Step.Call(function, arguments),
                new RootIdentity(expression, unknown, low, high),
                place);
    }

    private Step constant(ImplicitFunction function) {
        if (!function.isDefinedOn(List.of())) {
            throw place.error(function.failure(List.of()) + ".");
        }
        Interval enclosure = function.over(List.of());
        return new Step.Constant(enclosure.middle(), enclosure);
    }

    /** An end at zero has no size, and takes its margin from the other. */
    private int moved(Operator outward, int end, int other) {
        int scale = scope.get(end) instanceof Step.Constant constant
                        && constant.enclosure().equals(Interval.ZERO)
                ? other
                : end;
        int size = scope.apply(Operator.ABS, scale, scale, place);
        return scope.apply(outward, end, scope.apply(MULTIPLY, scope.number(MARGIN, place), size, place), place);
    }

    /** The steps of the expression that depend on the unknown. */
    private BitSet dependents(int expression) {
        BitSet dependents = new BitSet();
        scope.needed(List.of(expression), Set.of()).stream()
                .forEach(step -> dependents.set(
                        step,
                        step == unknown || scope.get(step).operands().stream().anyMatch(dependents::get)));
        return dependents;
    }

    /**
     * Starts from the largest sub-expressions that do not depend on the unknown, and replaces the latest by its operands
     * for as long as there is one. The first of the shortest lists on the way wins.
     */
    private List<Integer> arguments(int expression, int low, int high) {
        BitSet dependents = dependents(expression);
        NavigableSet<Integer> cut = new TreeSet<>();
        Stream.concat(
                        Stream.of(low, high),
                        dependents.stream().boxed().flatMap(step -> scope.get(step).operands().stream()))
                .filter(step -> !dependents.get(step) && varies(step))
                .forEach(cut::add);
        List<Integer> best = List.copyOf(cut);
        for (Integer step = cut.floor(Integer.MAX_VALUE); step != null; step = cut.lower(step)) {
            if (scope.get(step) instanceof Step.Apply apply) {
                cut.remove(step);
                apply.operands().stream().filter(this::varies).forEach(cut::add);
                best = cut.size() < best.size() ? List.copyOf(cut) : best;
            }
        }
        return best;
    }

    private boolean varies(int step) {
        return !(scope.get(step) instanceof Step.Constant);
    }

    /** The same expression with the terms of each sum, and the factors of each product, that lack the unknown together. */
    private int regrouped(int expression) {
        Map<Integer, GroupedValue> values = new HashMap<>();
        for (int step : dependents(expression).stream().toArray()) {
            if (scope.get(step) instanceof Step.Apply apply
                    && List.of(ADD, SUBTRACT, MULTIPLY, DIVIDE).contains(apply.operator())) {
                Operator operator = apply.operator();
                Operator join = operator == ADD || operator == SUBTRACT ? ADD : MULTIPLY;
                GroupedValue left = grouped(join, apply.left(), values);
                GroupedValue right = grouped(join, apply.right(), values);
                values.put(
                        step,
                        new GroupedValue(
                                join,
                                combined(operator, left.dependent(), right.dependent()),
                                combined(operator, left.rest(), right.rest())));
            } else {
                Step copy = scope.get(step)
                        .reading(operand -> values.containsKey(operand) ? whole(values.get(operand)) : operand);
                values.put(
                        step,
                        new GroupedValue(
                                ADD, copy.equals(scope.get(step)) ? step : scope.step(copy, copy, place), ABSENT));
            }
        }
        return whole(requireNonNull(values.get(expression)));
    }

    private GroupedValue grouped(Operator join, int step, Map<Integer, GroupedValue> values) {
        GroupedValue value = values.getOrDefault(step, new GroupedValue(join, ABSENT, step));
        return value.join() == join ? value : new GroupedValue(join, whole(value), ABSENT);
    }

    private int whole(GroupedValue value) {
        return combined(value.join(), value.dependent(), value.rest());
    }

    private int combined(Operator operator, int left, int right) {
        if (right == ABSENT) {
            return left;
        }
        if (left == ABSENT && (operator == ADD || operator == MULTIPLY)) {
            return right;
        }
        return scope.apply(
                operator, left == ABSENT ? scope.number(operator == SUBTRACT ? "0" : "1", place) : left, right, place);
    }
}
