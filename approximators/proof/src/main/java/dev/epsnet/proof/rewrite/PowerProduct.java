package dev.epsnet.proof.rewrite;

import dev.epsnet.api.number.Interval;
import java.util.LinkedHashMap;
import java.util.Map;

/** A constant times whole powers of linear forms. The factors keep the order in which they first appeared. */
record PowerProduct(Interval coefficient, Map<LinearForm, Integer> powers) {
    /** A reciprocal costs about as much as this many products. */
    private static final int PRODUCTS_PER_RECIPROCAL = 3;

    static PowerProduct of(Interval constant) {
        return new PowerProduct(constant, Map.of());
    }

    static PowerProduct of(LinearForm factor) {
        return new PowerProduct(Interval.ONE, Map.of(factor, 1));
    }

    /** The product, with common factors cancelled. */
    PowerProduct times(PowerProduct other) {
        Map<LinearForm, Integer> merged = new LinkedHashMap<>(powers);
        other.powers.forEach((factor, power) -> merged.merge(factor, power, Integer::sum));
        merged.values().removeIf(power -> power == 0);
        return new PowerProduct(coefficient.times(other.coefficient), merged);
    }

    PowerProduct pow(int exponent) {
        Map<LinearForm, Integer> raised = new LinkedHashMap<>(powers);
        raised.replaceAll((factor, power) -> power * exponent);
        return of(coefficient.pow(exponent)).times(new PowerProduct(Interval.ONE, raised));
    }

    /** The factors whose powers have that sign, with the sign dropped. */
    Map<LinearForm, Integer> side(int sign) {
        Map<LinearForm, Integer> side = new LinkedHashMap<>(powers);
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
