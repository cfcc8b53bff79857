package dev.epsnet.proof.rewrite;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Writes the logarithms of one graph's values in another. There a product is a sum, every slope is near 1, and an
 * absolute error is a relative one in the value.
 *
 * @param ranges those of the graph that is read
 * @param value gives a form of that graph in the one that is written
 */
record Logarithms(GraphRanges ranges, GraphBuilder builder, UnaryOperator<LinearForm> value) {
    private static final Interval HALF = Interval.of(0.5);

    /** The logarithm of the size of a product, each of whose factors must be shown to keep one sign. */
    LinearForm ofSize(PowerProduct product) {
        RewriteRound.require(FactorSigns.of(ranges, product) != 0);
        Interval size = product.coefficient().abs();
        LinearForm.FormSum sum =
                new LinearForm.FormSum().add(size.equals(Interval.ONE) ? Interval.ZERO : Elementary.log(size));
        product.powers().forEach((factor, power) -> sum.add(Interval.of(power), ofFactor(factor)));
        return sum.toLinear();
    }

    private LinearForm ofFactor(LinearForm factor) {
        if (ranges.graph().soleNode(factor).orElse(null) instanceof FormulaNode.Operation node) {
            LinearForm argument = node.arguments().get(0);
            if (node.is(Operator.EXP)) {
                return value.apply(argument);
            }
            if (FactorSigns.isPowerOfPositive(ranges, node)) {
                return ofPositive(argument)
                        .times(node.is(Operator.SQRT) ? HALF : node.exponent().constant());
            }
        }
        return builder.apply(Operator.LOG, value.apply(factor).times(Interval.of(ranges.sign(factor))));
    }

    private LinearForm ofPositive(LinearForm form) {
        PowerProduct product = PowerProduct.of(ranges.graph(), form);
        RewriteRound.require(FactorSigns.of(ranges, product) > 0);
        return ofSize(product);
    }

    /** Each term must be shown to keep one sign. With P and N the sums of each sign, log(P - N) = log P + log(1 - N/P). */
    LinearForm ofSum(LinearForm sum) {
        Map<Boolean, List<LinearForm>> logs = sum.summands().stream()
                .map(term -> PowerProduct.of(ranges.graph(), term))
                .collect(Collectors.partitioningBy(
                        term -> FactorSigns.of(ranges, term) > 0,
                        Collectors.mapping(this::ofSize, Collectors.toList())));
        List<LinearForm> ofPositives = requireNonNull(logs.get(true));
        List<LinearForm> ofNegatives = requireNonNull(logs.get(false));
        RewriteRound.require(!ofPositives.isEmpty());
        LinearForm positive = GraphBuilder.balanced(ofPositives, this::logSumExp);
        if (ofNegatives.isEmpty()) {
            return positive;
        }
        LinearForm ratio = builder.apply(
                Operator.EXP,
                GraphBuilder.balanced(ofNegatives, this::logSumExp).plus(Interval.of(-1), positive));
        return positive.plus(
                Interval.ONE,
                builder.apply(Operator.LOG, LinearForm.of(Interval.ONE).plus(Interval.of(-1), ratio)));
    }

    /** log(exp a + exp b) is the larger of the two, plus a function of their distance whose tail is flat. */
    private LinearForm logSumExp(LinearForm a, LinearForm b) {
        LinearForm distance = builder.apply(Operator.ABS, a.plus(Interval.of(-1), b));
        LinearForm smallerPart = builder.apply(Operator.EXP, distance.negate());
        return new LinearForm.FormSum()
                .add(HALF, a)
                .add(HALF, b)
                .add(HALF, distance)
                .add(
                        Interval.ONE,
                        builder.apply(Operator.LOG, smallerPart.plus(Interval.ONE, LinearForm.of(Interval.ONE))))
                .toLinear();
    }
}
