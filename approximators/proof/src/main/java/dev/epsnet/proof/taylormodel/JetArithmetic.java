package dev.epsnet.proof.taylormodel;

import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.CalledFunction;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The formula language on jets.
 *
 * <p>It also bounds Hölder constants. For that the last variable stands for a quotient, the change between two points
 * of the cell over a power of their distance. Sums, products and smooth functions treat such a quotient just as they do
 * a derivative, so only a power whose next derivative is unbounded needs a rule of its own.
 */
public final class JetArithmetic implements Arithmetic<IntervalJet> {
    private final TaylorSpace space;
    private final OptionalDouble holderExponent;

    private JetArithmetic(TaylorSpace space, OptionalDouble holderExponent) {
        this.space = space;
        this.holderExponent = holderExponent;
    }

    public static JetArithmetic of(TaylorSpace space) {
        return new JetArithmetic(space, OptionalDouble.empty());
    }

    /** The arithmetic whose last variable is a quotient with that exponent. Only its first power has a meaning. */
    public static JetArithmetic withQuotient(TaylorSpace space, double holderExponent) {
        return new JetArithmetic(space, OptionalDouble.of(holderExponent));
    }

    @Override
    public IntervalJet constant(Interval enclosure) {
        return IntervalJet.of(space, enclosure);
    }

    @Override
    public IntervalJet apply(Operator operator, IntervalJet left, IntervalJet right) {
        return switch (operator) {
            case ADD -> left.plus(1, right);
            case SUBTRACT -> left.plus(-1, right);
            case NEGATE -> left.times(-1);
            case MULTIPLY -> left.times(right);
            case DIVIDE -> left.times(power(right, Interval.of(-1)));
            case SQRT -> power(left, Interval.of(0.5));
            case POWER ->
                right.isConstant()
                        ? power(left, right.value())
                        : smooth(Operator.EXP, right.times(smooth(Operator.LOG, left)));
            case ABS ->
                left.value().contains(0)
                        ? kinked(new IntervalJet.Kink(left, true))
                        : left.times(Math.signum(left.value().low()));
            case MAX -> max(left, right);
            case MIN -> max(left.times(-1), right.times(-1)).times(-1);
            default -> smooth(operator, left);
        };
    }

    /** Of a function of several arguments, only the first derivatives are known. */
    @Override
    public IntervalJet call(CalledFunction function, List<IntervalJet> arguments) {
        List<Interval> ranges = arguments.stream().map(IntervalJet::value).toList();
        if (arguments.size() == 1) {
            return arguments.get(0).into(function.coefficients(ranges.get(0), Math.max(2, space.order() + 1)));
        }
        List<Interval> slopes = function.slopes(ranges);
        Interval[] terms = new Interval[space.size()];
        Arrays.setAll(terms, monomial -> switch (space.degree(monomial)) {
            case 0 -> function.over(ranges);
            case 1 ->
                IntStream.range(0, slopes.size())
                        .mapToObj(i -> slopes.get(i).times(arguments.get(i).term(monomial)))
                        .reduce(Interval.ZERO, Interval::plus);
            default -> Interval.ALL;
        });
        Arrays.setAll(terms, monomial -> terms[monomial].isEmpty() ? Interval.ALL : terms[monomial]);
        return IntervalJet.of(space, terms);
    }

    private IntervalJet smooth(Operator function, IntervalJet argument) {
        return argument.into(function.coefficients(argument.value(), Interval.ZERO, space.order() + 1));
    }

    /** A tie counts as a kink even at the very edge of a cell, since the next cell may hold the other branch. */
    private IntervalJet max(IntervalJet first, IntervalJet second) {
        if (first.isConstant() && !second.isConstant()) {
            return max(/* first= */ second, /* second= */ first);
        }
        IntervalJet lead = first.plus(-1, second);
        if (!lead.value().contains(0)) {
            return lead.value().low() > 0 ? first : second;
        }
        IntervalJet excess = kinked(new IntervalJet.Kink(lead, false));
        boolean isPositivePart = second.isConstant() && second.value().equals(Interval.ZERO);
        return isPositivePart
                ? excess
                : second.plus(1, excess).with(first.value().max(second.value()), null);
    }

    private IntervalJet kinked(IntervalJet.Kink kink) {
        IntervalJet jet = power(kink, Interval.ONE);
        return jet.with(jet.value(), kink);
    }

    public IntervalJet power(IntervalJet base, Interval exponent) {
        IntervalJet.Kink kink = base.kink();
        if (kink != null && kink.isTwoSided() && exponent.isInteger() && exponent.low() % 2 == 0) {
            return power(kink.argument(), exponent);
        }
        if (kink != null && exponent.low() > 0) {
            return power(kink, exponent);
        }
        if (!exponent.isInteger() && exponent.low() > 0 && base.value().low() <= 0) {
            return power(new IntervalJet.Kink(base, false), exponent);
        }
        Interval[] coefficients = new Interval[space.order() + 1];
        Arrays.setAll(coefficients, k -> {
            Interval binomial = binomial(exponent, k);
            return binomial.equals(Interval.ZERO)
                    ? binomial
                    : binomial.times(Elementary.pow(base.value(), exponent.plus(-k)));
        });
        return base.into(coefficients);
    }

    /** A derivative may jump at the kink and still be bounded. The ones after it are not. */
    private IntervalJet power(IntervalJet.Kink kink, Interval exponent) {
        Interval argument = kink.argument().value();
        Interval sizes = new Interval(0, Math.max(0, kink.isTwoSided() ? argument.magnitude() : argument.high()));
        Interval[] coefficients = new Interval[space.order() + 1];
        for (int k = 0; k < coefficients.length; k++) {
            Interval left = exponent.plus(-k);
            Interval signs = new Interval(kink.isTwoSided() && k % 2 == 1 ? -1 : 0, 1);
            coefficients[k] = left.low() >= 0
                    ? binomial(exponent, k).times(Elementary.pow(sizes, left)).times(signs)
                    : Interval.ALL;
        }
        int top = space.order();
        Interval roughness = exponent.plus(1 - top);
        if (coefficients[top].isBounded() || !(roughness.low() >= holderExponent.orElse(Double.NaN))) {
            return kink.argument().into(coefficients);
        }
        coefficients[top] = standIn(kink, binomial(exponent, top - 1), roughness);
        return withoutTopDerivatives(kink.argument().into(coefficients));
    }

    /**
     * What takes the place of the unbounded top coefficient, so that the chain rule gives the quotient of the one before
     * it, which is {@code factor * |argument|^roughness} but for its sign.
     */
    private Interval standIn(IntervalJet.Kink kink, Interval factor, Interval roughness) {
        IntervalJet argument = kink.argument();
        Interval exponent = Interval.of(holderExponent.orElseThrow());
        double slope = IntStream.range(1, space.variables())
                .mapToDouble(monomial -> argument.term(monomial).magnitude())
                .max()
                .orElseThrow();
        Interval quotient = factor.times(kink.isTwoSided() && space.order() % 2 == 0 ? 2 : 1)
                .times(Elementary.pow(new Interval(0, argument.value().width()), roughness.minus(exponent)))
                .times(Elementary.pow(new Interval(0, slope), exponent));
        double ofArgument = argument.term(space.variables()).magnitude();
        return ofArgument == 0 || !Double.isFinite(ofArgument)
                ? Interval.ALL
                : Interval.ZERO.widen(
                        quotient.dividedBy(ofArgument).dividedBy(space.order()).magnitude());
    }

    /** The stand-in says nothing of the true derivatives of the top order. */
    private IntervalJet withoutTopDerivatives(IntervalJet jet) {
        return IntervalJet.of(
                space,
                IntStream.range(0, space.size())
                        .mapToObj(i -> space.degree(i) == space.order() && space.power(i, space.variables() - 1) == 0
                                ? Interval.ALL
                                : jet.term(i))
                        .toArray(Interval[]::new));
    }

    private static Interval binomial(Interval exponent, int k) {
        Interval binomial = Interval.ONE;
        for (int i = 0; i < k; i++) {
            binomial = binomial.times(exponent.plus(-i)).dividedBy(i + 1);
        }
        return binomial;
    }
}
