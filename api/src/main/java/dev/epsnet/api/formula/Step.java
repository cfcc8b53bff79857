package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** One value of a {@link Program}. */
public sealed interface Step {
    /** The earlier steps whose values it reads. */
    default List<Integer> operands() {
        return List.of();
    }

    /** The same operation, with each operand replaced. */
    default Step reading(IntUnaryOperator replacement) {
        return this;
    }

    /** Whether it surely has a value wherever the trace holds its operands. */
    default boolean isDefinedOn(List<Interval> trace) {
        return true;
    }

    /** The program's input with that index. */
    record Input(int index) implements Step {}

    /** A constant: {@code value} is about it, and {@code enclosure} surely holds it. */
    record Constant(double value, Interval enclosure) implements Step {}

    /** An operator on the values of earlier steps. With one operand, {@code right} repeats {@code left}. */
    record Apply(Operator operator, int left, int right) implements Step {
        @Override
        public List<Integer> operands() {
            return List.of(left, right);
        }

        @Override
        public Step reading(IntUnaryOperator replacement) {
            return new Apply(operator, replacement.applyAsInt(left), replacement.applyAsInt(right));
        }

        @Override
        public boolean isDefinedOn(List<Interval> trace) {
            return operator.isDefinedOn(trace.get(left), trace.get(right));
        }
    }

    /** A function on the values of earlier steps. */
    record Call(CalledFunction function, List<Integer> operands) implements Step {
        public Call {
            operands = List.copyOf(operands);
        }

        @Override
        public Step reading(IntUnaryOperator replacement) {
            return new Call(
                    function, operands.stream().map(replacement::applyAsInt).toList());
        }

        @Override
        public boolean isDefinedOn(List<Interval> trace) {
            return function.isDefinedOn(arguments(trace));
        }

        /** Picks the arguments out of a trace. */
        public <T> List<T> arguments(List<T> trace) {
            return operands.stream().map(trace::get).toList();
        }
    }
}
