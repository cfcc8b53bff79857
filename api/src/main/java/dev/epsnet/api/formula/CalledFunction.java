package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;

/**
 * A function that one formula defines for itself, such as a quotient with a limit, and that a {@link Program} calls in
 * one step. Proofs rest on its enclosures, so they must hold with rounding included. It is immutable.
 */
public interface CalledFunction {
    /** The value in floating point, or NaN where it has none. */
    double value(double... arguments);

    /** Holds the exact value at all members of the arguments where it has one. */
    Interval over(List<Interval> arguments);

    /** Whether it surely has a finite value at all members of the arguments. */
    boolean isDefinedOn(List<Interval> arguments);

    /**
     * Holds the derivative in each argument at all members of them, and at a kink those on either side. It is unbounded
     * wherever the function may be undefined, jump or be infinitely steep.
     */
    List<Interval> slopes(List<Interval> arguments);

    /**
     * For a function of one argument, its first {@code count} Taylor coefficients, at least two. Each holds a derivative
     * over its factorial at all members of {@code x}, and is unbounded or empty if that may not exist.
     */
    default Interval[] coefficients(Interval x, int count) {
        Interval[] terms = new Interval[count];
        Arrays.fill(terms, Interval.ALL);
        terms[0] = over(List.of(x));
        terms[1] = slopes(List.of(x)).get(0);
        return terms;
    }

    /** For a function of one argument, holds every argument at which it is defined. */
    default Interval domain() {
        return Interval.ALL;
    }

    /** About how many operators one use is worth, for searches that limit their work. */
    default long cost() {
        return 1;
    }

    /** Why it may have no value at those arguments, as a clause for a message. */
    default String failure(List<Interval> arguments) {
        return "it is not defined there";
    }
}
