package dev.epsnet.api.formula;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import java.util.List;

/**
 * A kind of number over which a {@link Program} can run.
 *
 * @param <T> the numbers
 */
public interface Arithmetic<T> {
    /** Outward-rounded intervals. */
    Arithmetic<Interval> INTERVALS = new Arithmetic<>() {
        @Override
        public Interval constant(Interval enclosure) {
            return enclosure;
        }

        @Override
        public Interval apply(Operator operator, Interval left, Interval right) {
            return operator.apply(left, right);
        }

        @Override
        public Interval call(CalledFunction function, List<Interval> arguments) {
            return function.over(arguments);
        }
    };

    T constant(Interval enclosure);

    /** For an operator with one operand, {@code right} repeats {@code left}. */
    T apply(Operator operator, T left, T right);

    /** The value of a function that the formula defines. An arithmetic that does not override this refuses such formulas. */
    default T call(CalledFunction function, List<T> arguments) {
        throw new OutOfReachException(
                getClass().getName() + " cannot follow a limit or an implicit value in a formula.");
    }
}
