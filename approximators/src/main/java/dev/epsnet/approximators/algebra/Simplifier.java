package dev.epsnet.approximators.algebra;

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
final class Simplifier implements Arithmetic<Linear> {
    /** Larger products are not regrouped, which keeps the work linear in the formula's length. */
    private static final int MAX_DEGREE = 16;

    private static final Interval MINUS_ONE = Interval.of(-1);
    private static final Interval HALF = Interval.of(0.5);

    private final int coordinates;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> atoms = new HashMap<>();
    private final List<Interval> ranges;

    /** The atoms that are products, by their factors, so that later products can cancel into them. */
    private final Map<Integer, Monomial> factored = new HashMap<>();

    Simplifier(List<Interval> coordinateRanges) {
        this.coordinates = coordinateRanges.size();
        this.ranges = new ArrayList<>(coordinateRanges);
    }

    /** Every node made, including those that a later rule made needless. */
    List<Node> nodes() {
        return nodes;
    }

    @Override
    public Linear constant(Interval enclosure) {
        return Linear.of(enclosure);
    }

    @Override
    public Linear apply(Operator operator, Linear left, Linear right) {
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
            case MAX -> node(Node.of(Operator.MAX, left, right));
            case MIN ->
                node(Node.of(Operator.MAX, left.times(MINUS_ONE), right.times(MINUS_ONE)))
                        .times(MINUS_ONE);
            case ABS -> range(left).low() >= 0 ? left : node(Node.of(Operator.ABS, left));
            case LOG, LOG10 -> logarithm(operator, left);
            default -> node(Node.of(operator, left));
        };
    }

    private Linear product(Linear left, Linear right, int power) {
        Monomial merged = monomial(left).times(monomial(right).pow(power));
        return written(
                merged.degree() <= MAX_DEGREE
                        ? merged
                        : Monomial.of(left).times(Monomial.of(right).pow(power)));
    }

    private Linear power(Linear base, Linear exponent) {
        if (!exponent.terms().isEmpty()) {
            return range(base).low() > 0
                    ? node(Node.of(Operator.EXP, product(exponent, apply(Operator.LOG, base, base), 1)))
                    : constant(Interval.ALL);
        }
        Interval power = exponent.constant();
        if (power.isInteger() && monomial(base).degree() * power.magnitude() <= MAX_DEGREE) {
            return written(monomial(base).pow((int) power.low()));
        }
        return node(new Node(Operator.POWER, List.of(base), exponent));
    }

    /** The logarithm of a quotient or a power of positive factors is a sum, which needs no reciprocal and no product. */
    private Linear logarithm(Operator log, Linear argument) {
        Monomial monomial = monomial(argument);
        boolean splits = (monomial.powers().size() == 1 || !monomial.side(-1).isEmpty())
                && monomial.coefficient().low() > 0
                && monomial.powers().keySet().stream()
                        .allMatch(factor -> range(factor).low() > 0);
        if (!splits) {
            return node(Node.of(log, argument));
        }
        Linear.Sum sum = new Linear.Sum();
        if (!monomial.coefficient().equals(Interval.ONE)) {
            sum.add(log.apply(monomial.coefficient(), monomial.coefficient()));
        }
        monomial.powers().forEach((factor, power) -> sum.add(Interval.of(power), node(Node.of(log, factor))));
        return sum.toLinear();
    }

    private Monomial monomial(Linear form) {
        if (form.terms().isEmpty()) {
            return Monomial.of(form.constant());
        }
        return form.isSingle() ? term(form.terms().firstKey(), form) : Monomial.of(form);
    }

    private Monomial term(int atom, Linear form) {
        return Monomial.of(requireNonNull(form.terms().get(atom)))
                .times(factored.getOrDefault(atom, Monomial.of(Linear.of(atom))));
    }

    /** A product of the upper factors and one reciprocal, of the product of the lower ones. */
    private Linear written(Monomial given) {
        Monomial monomial = distributed(given);
        List<Linear> factors = new ArrayList<>(powers(monomial.side(1)));
        List<Linear> below = powers(monomial.side(-1));
        if (!below.isEmpty()) {
            Map<Linear, Integer> side = monomial.side(-1);
            Map.Entry<Linear, Integer> only = side.entrySet().iterator().next();
            factors.add(
                    side.size() == 1 ? inversePower(only.getKey(), only.getValue()) : inversePower(product(below), 1));
        }
        Linear value = factors.isEmpty() ? constant(Interval.ONE) : product(factors);
        if (monomial.degree() > 1 || !below.isEmpty()) {
            if (value.isSingle()
                    && value.terms().containsValue(Interval.ONE)
                    && value.terms().firstKey() >= coordinates) {
                factored.putIfAbsent(value.terms().firstKey(), new Monomial(Interval.ONE, monomial.powers()));
            }
        }
        return value.times(monomial.coefficient());
    }

    /** Multiplies a factor into a sum on the same side of the fraction, if it cancels enough there to pay. */
    private Monomial distributed(Monomial monomial) {
        for (Map.Entry<Linear, Integer> sum : monomial.powers().entrySet()) {
            for (Map.Entry<Linear, Integer> factor : monomial.powers().entrySet()) {
                if (sum != factor
                        && sum.getValue().equals(factor.getValue())
                        && sum.getKey().terms().size() <= MAX_DEGREE) {
                    List<Monomial> terms = terms(sum.getKey());
                    List<Monomial> scaled = terms.stream()
                            .map(term -> term.times(Monomial.of(factor.getKey())))
                            .toList();
                    if (terms.size() > 1 && cost(scaled) <= cost(terms) && cancels(terms, factor.getKey())) {
                        Linear.Sum merged = new Linear.Sum();
                        scaled.forEach(term -> merged.add(Interval.ONE, written(term)));
                        Monomial change = monomial(merged.toLinear())
                                .times(Monomial.of(sum.getKey())
                                        .times(Monomial.of(factor.getKey()))
                                        .pow(-1));
                        return monomial.times(change.pow(sum.getValue()));
                    }
                }
            }
        }
        return monomial;
    }

    private static boolean cancels(List<Monomial> terms, Linear factor) {
        return terms.stream().anyMatch(term -> term.side(-1).containsKey(factor));
    }

    private static int cost(List<Monomial> terms) {
        return terms.stream().mapToInt(Monomial::cost).sum();
    }

    private List<Monomial> terms(Linear sum) {
        return Stream.concat(
                        sum.terms().keySet().stream().map(atom -> term(atom, sum)),
                        Stream.of(Monomial.of(sum.constant()))
                                .filter(term -> !sum.constant().equals(Interval.ZERO)))
                .toList();
    }

    private List<Linear> powers(Map<Linear, Integer> side) {
        return side.entrySet().stream()
                .map(entry -> entry.getValue() == 1
                        ? entry.getKey()
                        : node(new Node(
                                Operator.POWER, List.of(entry.getKey()), constant(Interval.of(entry.getValue())))))
                .toList();
    }

    /** By 1 / (a + b exp(s)) = (1 - tanh((s + log(b / a)) / 2)) / 2a where that applies, since exp(s) may be huge. */
    private Linear inversePower(Linear base, int power) {
        if (power == 1 && base.terms().size() == 1 && base.terms().firstKey() >= coordinates) {
            Node inner = nodes.get(base.terms().firstKey() - coordinates);
            Interval ratio =
                    requireNonNull(base.terms().get(base.terms().firstKey())).dividedBy(base.constant());
            if (inner.operator() == Operator.EXP && ratio.low() > 0 && ratio.isBounded()) {
                Linear argument = inner.arguments()
                        .get(0)
                        .plus(Interval.ONE, constant(Elementary.log(ratio)))
                        .times(HALF);
                return constant(Interval.ONE)
                        .plus(MINUS_ONE, node(Node.of(Operator.TANH, argument)))
                        .times(HALF.dividedBy(base.constant()));
            }
        }
        return node(new Node(Operator.POWER, List.of(base), constant(Interval.of(-power))));
    }

    private Linear product(List<Linear> factors) {
        if (factors.size() == 1) {
            return factors.get(0);
        }
        int half = factors.size() / 2;
        Linear first = product(factors.subList(0, half));
        Linear second = product(factors.subList(half, factors.size()));
        Node reversed = Node.of(Operator.MULTIPLY, second, first);
        return node(atoms.containsKey(reversed) ? reversed : Node.of(Operator.MULTIPLY, first, second));
    }

    private Linear node(Node node) {
        return Linear.of(atoms.computeIfAbsent(node, key -> {
            nodes.add(node);
            ranges.add(node.over(node.arguments().stream().map(this::range).toList()));
            return ranges.size() - 1;
        }));
    }

    private Interval range(Linear form) {
        return form.over(ranges::get);
    }
}
