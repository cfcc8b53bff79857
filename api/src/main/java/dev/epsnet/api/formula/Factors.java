package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A product of powers of the steps of a draft, in which equal factors cancel. Only a step that is never negative has a
 * power that is not whole, and all powers are small multiples of 1/16, so that sums of them are exact.
 */
final class Factors {
    private static final int MAX_POWER = 64;

    /** After this many operations, what is left of a product counts as single factors. */
    private static final int MAX_OPENED = 200;

    private final ProgramDraft draft;
    private final Map<Integer, Double> powers = new TreeMap<>();
    private final Set<Integer> cancelled = new HashSet<>();
    private int opened;

    /** The empty product. */
    Factors(ProgramDraft draft) {
        this.draft = draft;
    }

    Map<Integer, Double> powers() {
        return Collections.unmodifiableMap(powers);
    }

    double power(int step) {
        return powers.getOrDefault(step, 0.0);
    }

    /** The factors that have met a power of the other sign. */
    Set<Integer> cancelled() {
        return Collections.unmodifiableSet(cancelled);
    }

    Factors copy() {
        return substituted(Map.of());
    }

    Factors raisedTo(int power) {
        return new Factors(draft).times(this, power);
    }

    /** This product with other products for some of its factors. A factor whose power is not whole stays. */
    Factors substituted(Map<Integer, Factors> equals) {
        Factors result = new Factors(draft);
        result.cancelled.addAll(cancelled);
        powers.forEach((step, power) -> {
            Factors equal = equals.get(step);
            if (equal != null && power % 1 == 0) {
                result.times(equal, power);
            } else {
                result.include(step, power);
            }
        });
        return result;
    }

    private Factors times(Factors other, double power) {
        cancelled.addAll(other.cancelled);
        other.powers.forEach((step, own) -> include(step, own * power));
        return this;
    }

    /** Multiplies this by a power of the step, taken apart if it is itself a product. */
    Factors times(int step, double power) {
        if (!(draft.get(step) instanceof Step.Apply apply) || power % 1 != 0 || opened++ > MAX_OPENED) {
            return include(step, power);
        }
        return switch (apply.operator()) {
            case MULTIPLY -> times(apply.left(), power).times(apply.right(), power);
            case DIVIDE -> times(apply.left(), power).times(apply.right(), -power);
            case NEGATE ->
                times(apply.left(), power).include(draft.constant(Interval.of(-1), draft.source(step)), power);
            case SQRT -> raised(step, apply.left(), 0.5, power);
            case POWER ->
                draft.get(apply.right()) instanceof Step.Constant exponent
                                && exponent.enclosure().isPoint()
                        ? raised(step, apply.left(), exponent.enclosure().low(), power)
                        : include(step, power);
            default -> include(step, power);
        };
    }

    private Factors raised(int step, int base, double exponent, double power) {
        boolean opens = exponent != 0
                && Math.abs(exponent * power) <= MAX_POWER
                && (exponent % 1 == 0
                        || (exponent % 0.0625 == 0 && draft.range(base).low() >= 0));
        return opens ? times(base, exponent * power) : include(step, power);
    }

    private Factors include(int step, double power) {
        if (power(step) * power < 0) {
            cancelled.add(step);
        }
        powers.merge(step, power, Double::sum);
        powers.remove(step, 0.0);
        return this;
    }

    /** Takes the factor out, for something equal to take its place, and gives its power. */
    double remove(int step) {
        double power = power(step);
        powers.remove(step);
        return power;
    }

    /** Writes it in the draft, as one quotient. */
    int write(FormulaExcerpt source) {
        int upper = side(1, source);
        return powers.values().stream().anyMatch(power -> power < 0)
                ? draft.apply(Operator.DIVIDE, upper, side(-1, source), source)
                : upper;
    }

    private int side(int sign, FormulaExcerpt source) {
        return powers.keySet().stream()
                .filter(step -> sign * power(step) > 0)
                .map(step -> sign * power(step) == 1
                        ? step
                        : draft.apply(
                                Operator.POWER,
                                step,
                                draft.constant(Interval.of(sign * power(step)), source),
                                draft.source(step)))
                .reduce((first, second) -> draft.apply(Operator.MULTIPLY, first, second, source))
                .orElseGet(() -> draft.constant(Interval.ONE, source));
    }
}
