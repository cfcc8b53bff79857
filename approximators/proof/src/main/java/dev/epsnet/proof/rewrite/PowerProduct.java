package dev.epsnet.proof.rewrite;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.LinearForm;
import java.util.LinkedHashMap;
import java.util.Map;

/** A constant times whole powers of linear forms. The factors keep the order in which they first appeared. */
public record PowerProduct(Interval coefficient, Map<LinearForm, Integer> powers) {
    /** A reciprocal costs about as much as this many products. */
    private static final int PRODUCTS_PER_RECIPROCAL = 3;

    /** Products are taken apart to this depth and this degree, which keeps the work for each small. */
    private static final int MAX_DEPTH = 8;

    private static final int MAX_DEGREE = 64;

    /** A form of the graph as factors: products and whole powers are taken apart, and sums are not. */
    public static PowerProduct of(FormulaGraph graph, LinearForm form) {
        return of(graph, form, 0);
    }

    private static PowerProduct of(FormulaGraph graph, LinearForm form, int depth) {
        if (!form.isSingle()) {
            return form.terms().isEmpty() ? of(form.constant()) : of(form);
        }
        int atom = form.terms().firstKey();
        PowerProduct factors = of(LinearForm.of(atom));
        if (depth < MAX_DEPTH && graph.soleNode(form).orElse(null) instanceof FormulaNode.Operation node) {
            Interval exponent = node.exponent().constant();
            PowerProduct apart = factors;
            if (node.is(Operator.MULTIPLY)) {
                apart = of(graph, node.arguments().get(0), depth + 1)
                        .times(of(graph, node.arguments().get(1), depth + 1));
            } else if (node.is(Operator.POWER) && exponent.isInteger() && exponent.magnitude() <= MAX_DEGREE) {
                apart = of(graph, node.arguments().get(0), depth + 1).pow((int) exponent.low());
            }
            factors = apart.degree() <= MAX_DEGREE ? apart : factors;
        }
        return of(requireNonNull(form.terms().get(atom))).times(factors);
    }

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
