package dev.epsnet.proof.rewrite;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs a formula on linear forms, making a node for each nonlinear operation. Every rule is an identity wherever the
 * formula is defined. Atoms are numbered with the coordinates first, and then the nodes.
 */
final class FormulaSimplifier implements Arithmetic<LinearForm> {
    /** Larger products are not regrouped, which keeps the work linear in the formula's length. */
    private static final int MAX_DEGREE = 16;

    private static final Interval MINUS_ONE = Interval.of(-1);
    private static final Interval HALF = Interval.of(0.5);

    private final int coordinates;
    private final List<FormulaNode> nodes = new ArrayList<>();
    private final Map<FormulaNode, Integer> atoms = new HashMap<>();
    private final List<Interval> ranges;

    /** The atoms that are products, by their factors, so that later products can cancel into them. */
    private final Map<Integer, PowerProduct> factored = new HashMap<>();

    FormulaSimplifier(List<Interval> coordinateRanges) {
        this.coordinates = coordinateRanges.size();
        this.ranges = new ArrayList<>(coordinateRanges);
    }

    /** Every node made, including those that a later rule made needless. */
    List<FormulaNode> nodes() {
        return nodes;
    }

    @Override
    public LinearForm constant(Interval enclosure) {
        return LinearForm.of(enclosure);
    }

    @Override
    public LinearForm apply(Operator operator, LinearForm left, LinearForm right) {
        if (left.terms().isEmpty() && right.terms().isEmpty()) {
            return constant(operator.apply(left.constant(), right.constant()));
        }
        return switch (operator) {
            case ADD -> left.plus(Interval.ONE, right);
            case SUBTRACT -> left.plus(MINUS_ONE, right);
            case NEGATE -> left.times(MINUS_ONE);
            case MULTIPLY -> product(left, right, 1);
            case DIVIDE -> product(left, right, -1);
            case POWER -> power(left, right);
            case MAX -> node(FormulaNode.of(Operator.MAX, left, right));
            case MIN ->
                node(FormulaNode.of(Operator.MAX, left.times(MINUS_ONE), right.times(MINUS_ONE)))
                        .times(MINUS_ONE);
            case ABS -> range(left).low() >= 0 ? left : node(FormulaNode.of(Operator.ABS, left));
            case LOG, LOG10 -> logarithm(operator, left);
            default -> node(FormulaNode.of(operator, left));
        };
    }

    private LinearForm product(LinearForm left, LinearForm right, int power) {
        PowerProduct merged = monomial(left).times(monomial(right).pow(power));
        return written(
                merged.degree() <= MAX_DEGREE
                        ? merged
                        : PowerProduct.of(left).times(PowerProduct.of(right).pow(power)));
    }

    private LinearForm power(LinearForm base, LinearForm exponent) {
        if (!exponent.terms().isEmpty()) {
            return range(base).low() > 0
                    ? node(FormulaNode.of(Operator.EXP, product(exponent, apply(Operator.LOG, base, base), 1)))
                    : constant(Interval.ALL);
        }
        Interval power = exponent.constant();
        if (power.isInteger() && monomial(base).degree() * power.magnitude() <= MAX_DEGREE) {
            return written(monomial(base).pow((int) power.low()));
        }
        return node(new FormulaNode(Operator.POWER, List.of(base), exponent));
    }

    /** The logarithm of a quotient or a power of positive factors is a sum, which needs no reciprocal and no product. */
    private LinearForm logarithm(Operator log, LinearForm argument) {
        PowerProduct monomial = monomial(argument);
        boolean splits = (monomial.powers().size() == 1 || !monomial.side(-1).isEmpty())
                && monomial.coefficient().low() > 0
                && monomial.powers().keySet().stream()
                        .allMatch(factor -> range(factor).low() > 0);
        if (!splits) {
            return node(FormulaNode.of(log, argument));
        }
        LinearForm.FormSum sum = new LinearForm.FormSum();
        if (!monomial.coefficient().equals(Interval.ONE)) {
            sum.add(log.apply(monomial.coefficient(), monomial.coefficient()));
        }
        monomial.powers().forEach((factor, power) -> sum.add(Interval.of(power), node(FormulaNode.of(log, factor))));
        return sum.toLinear();
    }

    private PowerProduct monomial(LinearForm form) {
        if (form.terms().isEmpty()) {
            return PowerProduct.of(form.constant());
        }
        return form.isSingle() ? term(form.terms().firstKey(), form) : PowerProduct.of(form);
    }

    private PowerProduct term(int atom, LinearForm form) {
        return PowerProduct.of(requireNonNull(form.terms().get(atom)))
                .times(factored.getOrDefault(atom, PowerProduct.of(LinearForm.of(atom))));
    }

    /** A product of the upper factors and one reciprocal, of the product of the lower ones. */
    private LinearForm written(PowerProduct given) {
        PowerProduct monomial = distributed(given);
        List<LinearForm> factors = new ArrayList<>(powers(monomial.side(1)));
        List<LinearForm> below = powers(monomial.side(-1));
        if (!below.isEmpty()) {
            Map<LinearForm, Integer> side = monomial.side(-1);
            Map.Entry<LinearForm, Integer> only = side.entrySet().iterator().next();
            factors.add(
                    side.size() == 1 ? inversePower(only.getKey(), only.getValue()) : inversePower(product(below), 1));
        }
        LinearForm value = factors.isEmpty() ? constant(Interval.ONE) : product(factors);
        if (monomial.degree() > 1 || !below.isEmpty()) {
            if (value.isSingle()
                    && value.terms().containsValue(Interval.ONE)
                    && value.terms().firstKey() >= coordinates) {
                factored.putIfAbsent(value.terms().firstKey(), new PowerProduct(Interval.ONE, monomial.powers()));
            }
        }
        return value.times(monomial.coefficient());
    }

    /** Multiplies a factor into a sum on the same side of the fraction, if it cancels enough there to pay. */
    private PowerProduct distributed(PowerProduct monomial) {
        for (Map.Entry<LinearForm, Integer> sum : monomial.powers().entrySet()) {
            for (Map.Entry<LinearForm, Integer> factor : monomial.powers().entrySet()) {
                if (sum != factor
                        && sum.getValue().equals(factor.getValue())
                        && sum.getKey().terms().size() <= MAX_DEGREE) {
                    List<PowerProduct> terms = terms(sum.getKey());
                    List<PowerProduct> scaled = terms.stream()
                            .map(term -> term.times(PowerProduct.of(factor.getKey())))
                            .toList();
                    if (terms.size() > 1 && cost(scaled) <= cost(terms) && cancels(terms, factor.getKey())) {
                        LinearForm.FormSum merged = new LinearForm.FormSum();
                        scaled.forEach(term -> merged.add(Interval.ONE, written(term)));
                        PowerProduct change = monomial(merged.toLinear())
                                .times(PowerProduct.of(sum.getKey())
                                        .times(PowerProduct.of(factor.getKey()))
                                        .pow(-1));
                        return monomial.times(change.pow(sum.getValue()));
                    }
                }
            }
        }
        return monomial;
    }

    private static boolean cancels(List<PowerProduct> terms, LinearForm factor) {
        return terms.stream().anyMatch(term -> term.side(-1).containsKey(factor));
    }

    private static int cost(List<PowerProduct> terms) {
        return terms.stream().mapToInt(PowerProduct::cost).sum();
    }

    private List<PowerProduct> terms(LinearForm sum) {
        return Stream.concat(
                        sum.terms().keySet().stream().map(atom -> term(atom, sum)),
                        Stream.of(PowerProduct.of(sum.constant()))
                                .filter(term -> !sum.constant().equals(Interval.ZERO)))
                .toList();
    }

    private List<LinearForm> powers(Map<LinearForm, Integer> side) {
        return side.entrySet().stream()
                .map(entry -> entry.getValue() == 1
                        ? entry.getKey()
                        : node(new FormulaNode(
                                Operator.POWER, List.of(entry.getKey()), constant(Interval.of(entry.getValue())))))
                .toList();
    }

    /** By 1 / (a + b exp(s)) = (1 - tanh((s + log(b / a)) / 2)) / 2a where that applies, since exp(s) may be huge. */
    private LinearForm inversePower(LinearForm base, int power) {
        if (power == 1 && base.terms().size() == 1 && base.terms().firstKey() >= coordinates) {
            FormulaNode inner = nodes.get(base.terms().firstKey() - coordinates);
            Interval ratio =
                    requireNonNull(base.terms().get(base.terms().firstKey())).dividedBy(base.constant());
            if (inner.operator() == Operator.EXP && ratio.low() > 0 && ratio.isBounded()) {
                LinearForm argument = inner.arguments()
                        .get(0)
                        .plus(Interval.ONE, constant(Elementary.log(ratio)))
                        .times(HALF);
                return constant(Interval.ONE)
                        .plus(MINUS_ONE, node(FormulaNode.of(Operator.TANH, argument)))
                        .times(HALF.dividedBy(base.constant()));
            }
        }
        return node(new FormulaNode(Operator.POWER, List.of(base), constant(Interval.of(-power))));
    }

    private LinearForm product(List<LinearForm> factors) {
        if (factors.size() == 1) {
            return factors.get(0);
        }
        int half = factors.size() / 2;
        LinearForm first = product(factors.subList(0, half));
        LinearForm second = product(factors.subList(half, factors.size()));
        FormulaNode reversed = FormulaNode.of(Operator.MULTIPLY, second, first);
        return node(atoms.containsKey(reversed) ? reversed : FormulaNode.of(Operator.MULTIPLY, first, second));
    }

    private LinearForm node(FormulaNode node) {
        return LinearForm.of(atoms.computeIfAbsent(node, key -> {
            nodes.add(node);
            ranges.add(node.over(node.arguments().stream().map(this::range).toList()));
            return ranges.size() - 1;
        }));
    }

    private Interval range(LinearForm form) {
        return form.over(ranges::get);
    }
}
