package dev.epsnet.proof.rewrite;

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
public final class LinearForm {
    private final SortedMap<Integer, Interval> terms;
    private final Interval constant;

    private LinearForm(SortedMap<Integer, Interval> terms, Interval constant) {
        this.terms = Collections.unmodifiableSortedMap(terms);
        this.constant = constant;
    }

    public static LinearForm of(int atom) {
        return new LinearForm(new TreeMap<>(Map.of(atom, Interval.ONE)), Interval.ZERO);
    }

    static LinearForm of(Interval constant) {
        return new LinearForm(new TreeMap<>(), constant);
    }

    /** The weight of each atom. */
    public SortedMap<Integer, Interval> terms() {
        return terms;
    }

    public Interval constant() {
        return constant;
    }

    public LinearForm plus(Interval factor, LinearForm other) {
        return new FormSum().add(Interval.ONE, this).add(factor, other).toLinear();
    }

    LinearForm times(Interval factor) {
        return factor.equals(Interval.ONE)
                ? this
                : new FormSum().add(factor, this).toLinear();
    }

    /** Whether it is a multiple of one atom. */
    boolean isSingle() {
        return terms.size() == 1 && constant.equals(Interval.ZERO);
    }

    LinearForm renumbered(IntUnaryOperator number) {
        SortedMap<Integer, Interval> moved = new TreeMap<>();
        terms.forEach((atom, weight) -> moved.put(number.applyAsInt(atom), weight));
        return new LinearForm(moved, constant);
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
                || (other instanceof LinearForm that
                        && isExact()
                        && constant.equals(that.constant)
                        && terms.equals(that.terms));
    }

    @Override
    public int hashCode() {
        return 31 * terms.hashCode() + constant.hashCode();
    }

    /** Adds up multiples of forms. */
    public static final class FormSum {
        private final SortedMap<Integer, Interval> terms = new TreeMap<>();
        private Interval constant = Interval.ZERO;

        /** Starts at zero. */
        public FormSum() {}

        public FormSum add(Interval value) {
            constant = constant.plus(value);
            return this;
        }

        public FormSum add(Interval factor, LinearForm form) {
            form.terms.forEach((atom, weight) -> terms.merge(atom, weight.times(factor), Interval::plus));
            return add(form.constant.times(factor));
        }

        /** The sum. Nothing may be added afterward. */
        public LinearForm toLinear() {
            terms.values().removeIf(Interval.ZERO::equals);
            return new LinearForm(terms, constant);
        }
    }
}
