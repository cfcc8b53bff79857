package dev.epsnet.proof.rewrite;

import dev.epsnet.api.formula.Operator;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.GraphRanges;
import dev.epsnet.proof.graph.LinearForm;
import java.util.Map;

/** The side condition of the rules that take logarithms. A sign is 1 or -1, or 0 if the value may be zero. */
public final class FactorSigns {
    private FactorSigns() {}

    /** The sign of a product, if each of its factors is shown to keep one. */
    public static int of(GraphRanges ranges, PowerProduct product) {
        int sign = product.coefficient().contains(0)
                ? 0
                : (int) Math.signum(product.coefficient().low());
        for (Map.Entry<LinearForm, Integer> factor : product.powers().entrySet()) {
            int own = sign == 0 ? 0 : ofFactor(ranges, factor.getKey());
            sign *= factor.getValue() % 2 == 0 ? own * own : own;
        }
        return sign;
    }

    /** The sign of one factor of a product. An exponential is positive even where floating point gives zero. */
    public static int ofFactor(GraphRanges ranges, LinearForm factor) {
        boolean isPositive = ranges.graph()
                .soleNode(factor)
                .filter(node -> node.is(Operator.EXP) || isPowerOfPositive(ranges, node))
                .isPresent();
        return isPositive ? 1 : ranges.sign(factor);
    }

    static boolean isPowerOfPositive(GraphRanges ranges, FormulaNode node) {
        return (node.is(Operator.SQRT) || node.is(Operator.POWER))
                && of(ranges, PowerProduct.of(ranges.graph(), node.arguments().get(0))) > 0;
    }
}
