package dev.epsnet.api.formula;

import dev.epsnet.api.formula.TaylorCoefficients.Recurrence;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * All that is known of a built-in function of one argument.
 *
 * @param ulps how far {@code value} may be from the truth, in units in the last place
 */
record SmoothFunction(
        DoubleUnaryOperator value,
        int ulps,
        UnaryOperator<Interval> enclosure,
        UnaryOperator<Interval> slope,
        Recurrence recurrence,
        Support support,
        WholePoint whole) {
    /** Where a function is defined: at most on {@code hull}, and surely on any interval that passes the test. */
    record Support(Interval hull, Predicate<Interval> test) {}

    /** An argument at which the first {@code count} of the value and its derivatives are whole numbers. */
    record WholePoint(double argument, int count) {}

    /** Later factorials are not all doubles. */
    private static final int EXACT_FACTORIALS = 19;

    /** A function that {@link Math} computes. */
    static SmoothFunction of(
            DoubleUnaryOperator value,
            UnaryOperator<Interval> enclosure,
            UnaryOperator<Interval> slope,
            Recurrence recurrence) {
        return new SmoothFunction(
                value,
                Elementary.ULPS_ALLOWED,
                enclosure,
                slope,
                recurrence,
                new Support(Interval.ALL, x -> true),
                new WholePoint(0, 0));
    }

    /** A function that rises, or falls, throughout its domain, and so is enclosed by its values at the ends. */
    static SmoothFunction monotone(
            DoubleUnaryOperator value,
            int ulps,
            Interval domain,
            Interval range,
            UnaryOperator<Interval> slope,
            Recurrence recurrence) {
        return new SmoothFunction(
                value,
                ulps,
                x -> Elementary.monotone(value, ulps, x.intersect(domain)).intersect(range),
                slope,
                recurrence,
                new Support(domain, domain::contains),
                new WholePoint(0, 0));
    }

    SmoothFunction definedOn(Interval hull, Predicate<Interval> test) {
        return new SmoothFunction(value, ulps, enclosure, slope, recurrence, new Support(hull, test), whole);
    }

    SmoothFunction definedOn(Interval domain) {
        return definedOn(domain, domain::contains);
    }

    /** The same, but undefined at the finite ends of its domain. */
    SmoothFunction withoutEnds() {
        Interval hull = support.hull();
        return definedOn(hull, x -> x.low() > hull.low() && (x.high() < hull.high() || Double.isInfinite(hull.high())));
    }

    /** The same, known to have a whole number as its value at that argument. */
    SmoothFunction wholeValueAt(double argument) {
        return new SmoothFunction(value, ulps, enclosure, slope, recurrence, support, new WholePoint(argument, 1));
    }

    /** The same, known to have whole numbers as its value and all its derivatives at that argument. */
    SmoothFunction wholeDerivativesAt(double argument) {
        return new SmoothFunction(
                value, ulps, enclosure, slope, recurrence, support, new WholePoint(argument, EXACT_FACTORIALS));
    }

    /** Narrows coefficients at {@code x} whose derivatives are known to be whole, so that exact zeros show. */
    void sharpen(Interval[] terms, Interval x) {
        int count = x.equals(Interval.of(whole.argument())) ? Math.min(whole.count(), terms.length) : 0;
        double factorial = 1;
        for (int k = 0; k < count; k++) {
            Interval derivative = terms[k].times(factorial);
            terms[k] = new Interval(Math.ceil(derivative.low()), Math.floor(derivative.high())).dividedBy(factorial);
            factorial *= k + 1;
        }
    }
}
