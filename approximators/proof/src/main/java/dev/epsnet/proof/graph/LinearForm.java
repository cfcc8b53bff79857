package dev.epsnet.proof.graph;

import dev.epsnet.api.number.Interval;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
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

    public static LinearForm of(Interval constant) {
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

    public LinearForm times(Interval factor) {
        return factor.equals(Interval.ONE)
                ? this
                : new FormSum().add(factor, this).toLinear();
    }

    /** Whether it is a multiple of one atom. */
    public boolean isSingle() {
        return terms.size() == 1 && constant.equals(Interval.ZERO);
    }

    public LinearForm negate() {
        return times(Interval.of(-1));
    }

    /** The same sum, of other forms in place of the atoms. */
    public LinearForm substituted(IntFunction<LinearForm> atoms) {
        FormSum sum = new FormSum().add(constant);
        terms.forEach((atom, weight) -> sum.add(weight, atoms.apply(atom)));
        return sum.toLinear();
    }

    /** The terms whose atoms pass the test, with no constant. */
    public LinearForm part(IntPredicate wanted) {
        SortedMap<Integer, Interval> kept = new TreeMap<>(terms);
        kept.keySet().removeIf(atom -> !wanted.test(atom));
        return new LinearForm(kept, Interval.ZERO);
    }

    /** Each term as a form of its own, and then the constant unless it is zero. */
    public List<LinearForm> summands() {
        return Stream.concat(
                        terms.entrySet().stream().map(term -> of(term.getKey()).times(term.getValue())),
                        Stream.of(of(constant)).filter(last -> !constant.equals(Interval.ZERO)))
                .toList();
    }

    /** An enclosure of the value, given one of each atom. */
    public Interval over(IntFunction<Interval> atoms) {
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
