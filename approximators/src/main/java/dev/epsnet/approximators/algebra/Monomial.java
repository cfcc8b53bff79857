package dev.epsnet.approximators.algebra;

import dev.epsnet.api.number.Interval;
import java.util.LinkedHashMap;
import java.util.Map;

/** A constant times whole powers of linear forms. The factors keep the order in which they first appeared. */
record Monomial(Interval coefficient, Map<Linear, Integer> powers) {
    /** A reciprocal costs about as much as this many products. */
    private static final int PRODUCTS_PER_RECIPROCAL = 3;

    static Monomial of(Interval constant) {
        return new Monomial(constant, Map.of());
    }

    static Monomial of(Linear factor) {
        return new Monomial(Interval.ONE, Map.of(factor, 1));
    }

    /** The product, with common factors cancelled. */
    Monomial times(Monomial other) {
        Map<Linear, Integer> merged = new LinkedHashMap<>(powers);
        other.powers.forEach((factor, power) -> merged.merge(factor, power, Integer::sum));
        merged.values().removeIf(power -> power == 0);
        return new Monomial(coefficient.times(other.coefficient), merged);
    }

    Monomial pow(int exponent) {
        Map<Linear, Integer> raised = new LinkedHashMap<>(powers);
        raised.replaceAll((factor, power) -> power * exponent);
        return of(coefficient.pow(exponent)).times(new Monomial(Interval.ONE, raised));
    }

    /** The factors whose powers have that sign, with the sign dropped. */
    Map<Linear, Integer> side(int sign) {
        Map<Linear, Integer> side = new LinkedHashMap<>(powers);
        side.replaceAll((factor, power) -> sign * power);
        side.values().removeIf(power -> power < 0);
        return side;
    }

    /** The sum of the powers' sizes. */
    int degree() {
        return powers.values().stream().mapToInt(Math::abs).sum();
    }

    /** About what it costs, in products. */
    int cost() {
        return Math.max(0, powers.size() - 1) + (side(-1).isEmpty() ? 0 : PRODUCTS_PER_RECIPROCAL);
    }
}
