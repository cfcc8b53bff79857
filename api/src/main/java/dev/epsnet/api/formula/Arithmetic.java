package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;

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
    };

    T constant(Interval enclosure);

    /** For an operator with one operand, {@code right} repeats {@code left}. */
    T apply(Operator operator, T left, T right);
}
