package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.List;

/** One value of a {@link Program}. */
public sealed interface Step {
    /** The earlier steps whose values it reads. */
    default List<Integer> operands() {
        return List.of();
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
    }

    /** A function on the values of earlier steps. */
    record Call(CalledFunction function, List<Integer> operands) implements Step {
        public Call {
            operands = List.copyOf(operands);
        }

        /** Picks the arguments out of a trace. */
        public <T> List<T> arguments(List<T> trace) {
            return operands.stream().map(trace::get).toList();
        }
    }
}
