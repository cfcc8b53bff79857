package dev.epsnet.constructions.compose;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Interval;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.proof.graph.FormulaNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A reciprocal by doubling. For t in [-1, 1], 1/(a - t) = 2(a + t)/(2a² - 1 - T₂(t)), and the new denominator has the
 * same form with a far larger a. So three squares double the degree, and the size grows only with the logarithm of the
 * ratio between the range's ends.
 */
final class ReciprocalCircuit {
    /** The proof multiplies the circuit out, and a square of a higher degree would not fit its series. */
    private static final int MAX_DOUBLINGS = 9;
    /** The part of the tolerance for stopping, and the part for that and the squares together. */
    private static final double FOR_STOPPING = 0.35;

    private static final double USABLE = 0.72;

    private ReciprocalCircuit() {}

    /** How often the degree must double, if the node is a reciprocal and that is not too often. */
    static OptionalInt doublings(FormulaNode node, Interval range, double tolerance) {
        boolean isReciprocal = node instanceof FormulaNode.Operation power
                && power.is(Operator.POWER)
                && power.exponent().constant().equals(Interval.of(-1));
        return isReciprocal && !range.contains(0)
                ? IntStream.rangeClosed(1, MAX_DOUBLINGS)
                        .filter(doublings -> error(range, doublings) <= FOR_STOPPING * tolerance)
                        .findFirst()
                : OptionalInt.empty();
    }

    /** The error in leaving T out of the last denominator, which is largest where the reciprocal is. */
    private static double error(Interval range, int doublings) {
        double pole = Math.abs(range.middle()) / range.radius();
        for (int doubling = 0; doubling < doublings; doubling++) {
            pole = 2 * pole * pole - 1;
        }
        return 1 / pole / range.mignitude();
    }

    static Optional<Circuit> of(FormulaNode node, Interval range, double tolerance) {
        OptionalInt doublings = doublings(node, range, tolerance);
        return doublings.isPresent() ? of(range, doublings.getAsInt(), tolerance) : Optional.empty();
    }

    private static Optional<Circuit> of(Interval range, int doublings, double tolerance) {
        CircuitBuilder builder = new CircuitBuilder(1);
        double sign = Math.signum(range.middle());
        Affine t = builder.clamp(Affine.of(0).plus(-range.middle()).times(-sign / range.radius()), Interval.UNIT);
        double pole = Math.abs(range.middle()) / range.radius();
        // The product so far, as its middle plus its radius times a value in [-1, 1].
        Interval product = new Interval(1 - 1 / pole, 1 + 1 / pole);
        Affine unit = t;
        double scale = 1 / range.radius();
        for (int doubling = 1; doubling < doublings; doubling++) {
            scale *= 2 * pole;
            pole = 2 * pole * pole - 1;
            t = builder.shared(builder.square(t, 1, 1).times(2).plus(-1));
            Affine value = unit.times(product.radius())
                    .plus(product.middle())
                    .plus(product.middle() / pole, t)
                    .plus(product.radius() / pole, NodeCircuit.unitProduct(builder, unit, t));
            product = new Interval(0, product.high() * (1 + 1 / pole));
            unit = value.plus(-product.middle()).times(1 / product.radius());
            unit = doubling + 1 < doublings ? builder.shared(unit) : unit;
        }
        scale *= sign * 2 * pole / (2 * pole * pole - 1);
        Circuit draft = builder.build(
                List.of(unit.times(product.radius()).plus(product.middle()).times(scale)));
        return PolynomialCircuit.sized(draft, USABLE * tolerance - error(range, doublings))
                .map(PolynomialCircuit::circuit);
    }
}
