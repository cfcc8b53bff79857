package dev.epsnet.approximators.algebra;

import dev.epsnet.api.number.Interval;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A constant plus a weighted sum of atoms, where each number is known to lie in an interval. Two forms are equal only
 * if they surely are: equal intervals may hold different numbers, so an inexact form equals only itself.
 */
public final class Linear {
    private final SortedMap<Integer, Interval> terms;
    private final Interval constant;

    private Linear(SortedMap<Integer, Interval> terms, Interval constant) {
        this.terms = Collections.unmodifiableSortedMap(terms);
        this.constant = constant;
    }

    public static Linear of(int atom) {
        return new Linear(new TreeMap<>(Map.of(atom, Interval.ONE)), Interval.ZERO);
    }

    static Linear of(Interval constant) {
        return new Linear(new TreeMap<>(), constant);
    }

    /** The weight of each atom. */
    public SortedMap<Integer, Interval> terms() {
        return terms;
    }

    public Interval constant() {
        return constant;
    }

    public Linear plus(Interval factor, Linear other) {
        return new Sum().add(Interval.ONE, this).add(factor, other).toLinear();
    }

    Linear times(Interval factor) {
        return factor.equals(Interval.ONE) ? this : new Sum().add(factor, this).toLinear();
    }

    /** Whether it is a multiple of one atom. */
    boolean isSingle() {
        return terms.size() == 1 && constant.equals(Interval.ZERO);
    }

    Linear renumbered(IntUnaryOperator number) {
        SortedMap<Integer, Interval> moved = new TreeMap<>();
        terms.forEach((atom, weight) -> moved.put(number.applyAsInt(atom), weight));
        return new Linear(moved, constant);
    }

    /** An enclosure of the value, given one of each atom. */
    Interval over(IntFunction<Interval> atoms) {
        Interval sum = constant;
        for (Map.Entry<Integer, Interval> term : terms.entrySet()) {
            sum = sum.plus(atoms.apply(term.getKey()).times(term.getValue()));
        }
        return sum;
    }

    private boolean isExact() {
        return constant.isPoint() && terms.values().stream().allMatch(Interval::isPoint);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Linear that
                        && isExact()
                        && constant.equals(that.constant)
                        && terms.equals(that.terms));
    }

    @Override
    public int hashCode() {
        return 31 * terms.hashCode() + constant.hashCode();
    }

    /** Adds up multiples of forms. */
    public static final class Sum {
        private final SortedMap<Integer, Interval> terms = new TreeMap<>();
        private Interval constant = Interval.ZERO;

        /** Starts at zero. */
        public Sum() {}

        public Sum add(Interval value) {
            constant = constant.plus(value);
            return this;
        }

        public Sum add(Interval factor, Linear form) {
            form.terms.forEach((atom, weight) -> terms.merge(atom, weight.times(factor), Interval::plus));
            return add(form.constant.times(factor));
        }

        /** The sum. Nothing may be added afterward. */
        public Linear toLinear() {
            terms.values().removeIf(Interval.ZERO::equals);
            return new Linear(terms, constant);
        }
    }
}
