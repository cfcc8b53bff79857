package dev.epsnet.proof.rewrite;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.graph.CoordinateBounds;
import dev.epsnet.proof.graph.FormulaGraph;
import dev.epsnet.proof.graph.FormulaNode;
import dev.epsnet.proof.graph.LinearForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs a formula on linear forms, making a node for each nonlinear operation. Every rule is an identity wherever the
 * formula is defined. Saved models refer to the nodes of this first graph by number, so its rules must never change: a
 * new one is a {@link RewriteRule}.
 */
public final class FormulaSimplifier {
    /** The most nonlinear operations in a target that is followed node by node. */
    public static final int MAX_OPERATIONS = 4_000;

    /** The block of a called function is made of patches, which multiply exponentially with its arguments. */
    private static final int MAX_ARGUMENTS = 4;

    /** Larger products are not regrouped, which keeps the work linear in the formula's length. */
    private static final int MAX_DEGREE = 16;

    private static final Interval MINUS_ONE = Interval.of(-1);
    private static final Interval HALF = Interval.of(0.5);

    private final int coordinates;
    private final GraphBuilder builder;
    private final List<Interval> ranges;

    /** The atoms that are products, by their factors, so that later products can cancel into them. */
    private final Map<Integer, PowerProduct> factored = new HashMap<>();

    private FormulaSimplifier(List<Interval> coordinateRanges) {
        this.coordinates = coordinateRanges.size();
        this.builder = new GraphBuilder(coordinates);
        this.ranges = new ArrayList<>(coordinateRanges);
    }

    /** Why the target has no graph, as a clause, if that is plain from its text. */
    public static Optional<String> objection(TargetFunction function) {
        if (!(function.target() instanceof Target.Formulas)) {
            return Optional.of("it follows a formula, and this target is code");
        }
        if (function.usesParameters()) {
            return Optional.of("it needs a formula in the network's inputs, and this one uses parameters");
        }
        List<Step> steps = function.program().steps();
        for (int step = 0; step < steps.size(); step++) {
            if (steps.get(step).operands().size() > MAX_ARGUMENTS) {
                return Optional.of("it follows a root of up to " + MAX_ARGUMENTS + " values, and "
                        + Wording.quote(function.program().source(step)) + " depends on "
                        + steps.get(step).operands().size());
            }
        }
        return steps.stream()
                                .filter(step -> step instanceof Step.Call
                                        || (step instanceof Step.Apply apply && !isLinear(apply, steps)))
                                .count()
                        > MAX_OPERATIONS
                ? Optional.of("it follows formulas of up to " + Wording.count(MAX_OPERATIONS) + " nonlinear operations")
                : Optional.empty();
    }

    private static boolean isLinear(Step.Apply apply, List<Step> steps) {
        boolean byConstant = steps.get(apply.right()) instanceof Step.Constant;
        return switch (apply.operator()) {
            case ADD, SUBTRACT, NEGATE -> true;
            case MULTIPLY -> byConstant || steps.get(apply.left()) instanceof Step.Constant;
            case DIVIDE -> byConstant;
            default -> false;
        };
    }

    /** The first graph of a program in the coordinates, to which there is no objection. */
    public static FormulaGraph graph(Program program, CoordinateBounds bounds) {
        return new FormulaSimplifier(bounds.ranges()).run(program);
    }

    /** A long sum is kept open and added to, where copying it at each term would cost the square of its length. */
    private FormulaGraph run(Program program) {
        List<Step> steps = program.steps();
        int[] readers = new int[steps.size()];
        IntStream.range(0, program.resultCount()).forEach(result -> readers[program.resultStep(result)]++);
        steps.forEach(step -> step.operands().forEach(operand -> readers[operand]++));
        Map<Integer, LinearForm.FormSum> open = new HashMap<>();
        Map<Integer, LinearForm> closed = new HashMap<>();
        IntFunction<LinearForm> value = step -> closed.computeIfAbsent(
                step, key -> requireNonNull(open.remove(step)).toLinear());
        for (int index = 0; index < steps.size(); index++) {
            builder.origin(index);
            if (steps.get(index) instanceof Step.Call call) {
                List<LinearForm> arguments =
                        call.operands().stream().map(value::apply).toList();
                closed.put(index, builder.node(new FormulaNode.Called(call.function(), arguments)));
            } else if (!(steps.get(index) instanceof Step.Apply apply)) {
                closed.put(
                        index,
                        steps.get(index) instanceof Step.Input input
                                ? LinearForm.of(input.index())
                                : constant(((Step.Constant) steps.get(index)).enclosure()));
            } else if (apply.operator() == Operator.ADD || apply.operator() == Operator.SUBTRACT) {
                LinearForm.FormSum sum = readers[apply.left()] == 1 ? open.remove(apply.left()) : null;
                sum = sum != null ? sum : new LinearForm.FormSum().add(Interval.ONE, value.apply(apply.left()));
                open.put(
                        index,
                        sum.add(
                                apply.operator() == Operator.ADD ? Interval.ONE : MINUS_ONE,
                                value.apply(apply.right())));
            } else {
                closed.put(index, apply(apply.operator(), value.apply(apply.left()), value.apply(apply.right())));
            }
        }
        return builder.build(IntStream.range(0, program.resultCount())
                .map(program::resultStep)
                .mapToObj(value)
                .toList());
    }

    private static LinearForm constant(Interval enclosure) {
        return LinearForm.of(enclosure);
    }

    private LinearForm apply(Operator operator, LinearForm left, LinearForm right) {
        if (left.terms().isEmpty() && right.terms().isEmpty()) {
            return constant(operator.apply(left.constant(), right.constant()));
        }
        return switch (operator) {
            case NEGATE -> left.times(MINUS_ONE);
            case MULTIPLY -> product(left, right, 1);
            case DIVIDE -> product(left, right, -1);
            case POWER -> power(left, right);
            case MAX -> builder.apply(Operator.MAX, left, right);
            case MIN ->
                builder.apply(Operator.MAX, left.times(MINUS_ONE), right.times(MINUS_ONE))
                        .times(MINUS_ONE);
            case ABS -> range(left).low() >= 0 ? left : builder.apply(Operator.ABS, left);
            case LOG, LOG10 -> logarithm(operator, left);
            default -> builder.apply(operator, left);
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
                    ? builder.apply(Operator.EXP, product(exponent, apply(Operator.LOG, base, base), 1))
                    : constant(Interval.ALL);
        }
        Interval power = exponent.constant();
        if (power.isInteger() && monomial(base).degree() * power.magnitude() <= MAX_DEGREE) {
            return written(monomial(base).pow((int) power.low()));
        }
        return builder.node(new FormulaNode.Operation(Operator.POWER, List.of(base), exponent));
    }

    /** The logarithm of a quotient or a power of positive factors is a sum, which needs no reciprocal and no product. */
    private LinearForm logarithm(Operator log, LinearForm argument) {
        PowerProduct monomial = monomial(argument);
        boolean splits = (monomial.powers().size() == 1 || !monomial.side(-1).isEmpty())
                && monomial.coefficient().low() > 0
                && monomial.powers().keySet().stream()
                        .allMatch(factor -> range(factor).low() > 0);
        if (!splits) {
            return builder.apply(log, argument);
        }
        LinearForm.FormSum sum = new LinearForm.FormSum();
        if (!monomial.coefficient().equals(Interval.ONE)) {
            sum.add(log.apply(monomial.coefficient(), monomial.coefficient()));
        }
        monomial.powers().forEach((factor, power) -> sum.add(Interval.of(power), builder.apply(log, factor)));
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
        LinearForm value = builder.quotient(monomial, this::inversePower);
        if (monomial.degree() > 1 || !monomial.side(-1).isEmpty()) {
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

    /** By 1 / (a + b exp(s)) = (1 - tanh((s + log(b / a)) / 2)) / 2a where that applies, since exp(s) may be huge. */
    private LinearForm inversePower(LinearForm base, int power) {
        if (power == 1 && base.terms().size() == 1 && base.terms().firstKey() >= coordinates) {
            FormulaNode inner = builder.nodes().get(base.terms().firstKey() - coordinates);
            Interval ratio =
                    requireNonNull(base.terms().get(base.terms().firstKey())).dividedBy(base.constant());
            if (inner.is(Operator.EXP) && ratio.low() > 0 && ratio.isBounded()) {
                LinearForm argument = inner.arguments()
                        .get(0)
                        .plus(Interval.ONE, constant(Elementary.log(ratio)))
                        .times(HALF);
                return constant(Interval.ONE)
                        .plus(MINUS_ONE, builder.apply(Operator.TANH, argument))
                        .times(HALF.dividedBy(base.constant()));
            }
        }
        return builder.power(base, Interval.of(-power));
    }

    private Interval range(LinearForm form) {
        while (ranges.size() < coordinates + builder.nodes().size()) {
            FormulaNode node = builder.nodes().get(ranges.size() - coordinates);
            ranges.add(node.over(node.arguments().stream()
                    .map(argument -> argument.over(ranges::get))
                    .toList()));
        }
        return form.over(ranges::get);
    }
}
