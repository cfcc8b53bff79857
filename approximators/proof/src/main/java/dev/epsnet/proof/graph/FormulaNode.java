package dev.epsnet.proof.graph;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.IntervalGradient;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.IntStream;

/** A nonlinear function of a few linear forms. */
public sealed interface FormulaNode {
    List<LinearForm> arguments();

    /** The same function of other arguments. */
    FormulaNode on(List<LinearForm> changed);

    /** The value in any arithmetic, given that of each argument. */
    <T> T evaluate(Arithmetic<T> arithmetic, List<T> values);

    /** Holds the derivative in each argument, throughout those ranges. It is unbounded where there may be none. */
    List<Interval> slopes(List<Interval> ranges);

    /** An enclosure of the value, given one of each argument. */
    default Interval over(List<Interval> ranges) {
        return evaluate(Arithmetic.INTERVALS, ranges);
    }

    /** Holds every argument at which it is defined. */
    default Interval domain() {
        return Interval.ALL;
    }

    /** Whether it is that one operation of the formula language. */
    default boolean is(Operator operator) {
        return false;
    }

    /** Whether ReLUs compute it with no error but rounding. */
    default boolean isPiecewiseLinear() {
        return is(Operator.ABS) || is(Operator.MAX);
    }

    /** Whether it is a function of several arguments that only patches can follow, such as a root. */
    default boolean needsJointPatches() {
        return arguments().size() > 1 && (this instanceof Called || this instanceof Fused);
    }

    /** Whether its circuit follows it for every argument, and not just within a range. */
    default boolean holdsEverywhere() {
        return isPiecewiseLinear() || this instanceof Hypot;
    }

    /** The function alone, as a program in its arguments. */
    default Program program() {
        return Program.recorded(
                IntStream.range(0, arguments().size())
                        .mapToObj(i -> i == 0 ? "argument" : i == 1 ? "other" : "other" + i)
                        .toList(),
                this::evaluate);
    }

    /**
     * A product, a maximum, a fixed power or a function of one argument.
     *
     * @param exponent that of a power, as a form with no terms; otherwise zero
     */
    record Operation(Operator operator, List<LinearForm> arguments, LinearForm exponent) implements FormulaNode {
        public static Operation of(Operator operator, LinearForm... arguments) {
            return new Operation(operator, List.of(arguments), LinearForm.of(Interval.ZERO));
        }

        public static Operation power(LinearForm base, Interval exponent) {
            return new Operation(Operator.POWER, List.of(base), LinearForm.of(exponent));
        }

        @Override
        public FormulaNode on(List<LinearForm> changed) {
            return new Operation(operator, changed, exponent);
        }

        @Override
        public <T> T evaluate(Arithmetic<T> arithmetic, List<T> values) {
            T right = operator == Operator.POWER
                    ? arithmetic.constant(exponent.constant())
                    : values.get(values.size() - 1);
            return arithmetic.apply(operator, values.get(0), right);
        }

        @Override
        public List<Interval> slopes(List<Interval> ranges) {
            Interval left = ranges.get(0);
            Interval right = operator == Operator.POWER ? exponent.constant() : ranges.get(ranges.size() - 1);
            if (!operator.isDefinedOn(left, right)) {
                return List.of(Interval.ALL);
            }
            Interval first = IntervalGradient.orAll(operator.slopeInLeft(left, right));
            return ranges.size() == 1 ? List.of(first) : List.of(first, operator.slopeInRight(left, right));
        }

        @Override
        public Interval domain() {
            return operator.domain(exponent.constant());
        }

        @Override
        public boolean is(Operator other) {
            return operator == other;
        }
    }

    /** A function that the formula defines. */
    record Called(CalledFunction function, List<LinearForm> arguments) implements FormulaNode {
        @Override
        public FormulaNode on(List<LinearForm> changed) {
            return new Called(function, changed);
        }

        @Override
        public <T> T evaluate(Arithmetic<T> arithmetic, List<T> values) {
            return arithmetic.call(function, values);
        }

        @Override
        public List<Interval> slopes(List<Interval> ranges) {
            return function.slopes(ranges).stream().map(IntervalGradient::orAll).toList();
        }

        @Override
        public Interval domain() {
            return function.domain();
        }
    }

    /** The length of a vector of two. */
    record Hypot(List<LinearForm> arguments) implements FormulaNode {
        @Override
        public FormulaNode on(List<LinearForm> changed) {
            return new Hypot(changed);
        }

        @Override
        public <T> T evaluate(Arithmetic<T> arithmetic, List<T> values) {
            T two = arithmetic.constant(Interval.of(2));
            T sum = arithmetic.apply(
                    Operator.ADD,
                    arithmetic.apply(Operator.POWER, values.get(0), two),
                    arithmetic.apply(Operator.POWER, values.get(1), two));
            return arithmetic.apply(Operator.SQRT, sum, sum);
        }

        @Override
        public List<Interval> slopes(List<Interval> ranges) {
            Interval length = over(ranges);
            return ranges.stream()
                    .map(side -> IntervalGradient.orAll(side.dividedBy(length)).intersect(Interval.UNIT))
                    .toList();
        }
    }

    /** Several operations that depend on one argument, or that surround one call. The values between them need no range and no accuracy of their own. */
    record Fused(Program function, List<LinearForm> arguments) implements FormulaNode {
        @Override
        public FormulaNode on(List<LinearForm> changed) {
            return new Fused(function, changed);
        }

        @Override
        public <T> T evaluate(Arithmetic<T> arithmetic, List<T> values) {
            return function.evaluate(arithmetic, values).get(0);
        }

        @Override
        public List<Interval> slopes(List<Interval> ranges) {
            return IntervalGradient.of(function, function.trace(Arithmetic.INTERVALS, ranges), result -> Interval.ONE);
        }
    }
}
