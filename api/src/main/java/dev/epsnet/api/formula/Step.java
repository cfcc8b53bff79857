package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;

/** One value of a {@link Program}. */
public sealed interface Step {
    /** The program's input with that index. */
    record Input(int index) implements Step {}

    /** A constant: {@code value} is about it, and {@code enclosure} surely holds it. */
    record Constant(double value, Interval enclosure) implements Step {}

    /** An operator on the values of earlier steps. With one operand, {@code right} repeats {@code left}. */
    record Apply(Operator operator, int left, int right) implements Step {}
}
