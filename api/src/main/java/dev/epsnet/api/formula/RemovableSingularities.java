package dev.epsnet.api.formula;

import dev.epsnet.api.number.Elementary;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Rewrites the products in which a zero meets a pole or a logarithm, such as sin(x)/x and p*log(p), so that they have
 * their limits. Each rule is an identity wherever the product is defined, and gives a continuous function. Saved models
 * are proved against the result, so what it makes of a formula that builds must never change.
 */
public final class RemovableSingularities {
    /** The most unbounded products that are looked into, which limits the time that a huge formula takes. */
    private static final int MAX_PRODUCTS = 10_000;

    private final ProgramDraft draft;
    private final ZeroSplitter splitter;

    private RemovableSingularities(List<Interval> inputRanges) {
        this.draft = new ProgramDraft(inputRanges);
        this.splitter = new ZeroSplitter(draft);
    }

    /** The program with its limits, if any was found for inputs in those ranges. */
    public static Optional<Program> remove(Program program, List<Interval> inputRanges) {
        return new RemovableSingularities(inputRanges).rewrite(program);
    }

    private Optional<Program> rewrite(Program program) {
        int[] numbers = new int[program.steps().size()];
        boolean isChanged = false;
        for (int index = 0, products = 0; index < numbers.length; index++) {
            int step = draft.copy(program.steps().get(index), operand -> numbers[operand], program.excerpt(index));
            boolean isSuspect = draft.get(step) instanceof Step.Apply apply
                    && (apply.operator() == Operator.MULTIPLY || apply.operator() == Operator.DIVIDE)
                    && !draft.range(step).isBounded();
            numbers[index] = isSuspect && products++ < MAX_PRODUCTS ? withLimits(step) : step;
            isChanged |= numbers[index] != step;
        }
        int[] results = IntStream.range(0, program.resultCount())
                .map(result -> numbers[program.resultStep(result)])
                .toArray();
        return isChanged ? Optional.of(draft.program(program.inputs(), results)) : Optional.empty();
    }

    private int withLimits(int step) {
        FormulaExcerpt source = draft.source(step);
        Factors product = new Factors(draft).times(step, 1);
        boolean absorbs = false;
        for (int factor : List.copyOf(product.powers().keySet())) {
            Optional<Factors> absorbed = withLogarithmAbsorbed(product, factor, source);
            absorbs |= absorbed.isPresent();
            product = absorbed.orElse(product);
        }
        product = withZerosCancelled(product);
        if (!absorbs && product.cancelled().stream().noneMatch(this::mayVanish)) {
            return step;
        }
        int result = product.write(source);
        // Cancelling must not hide that a factor has no value, as in sqrt(x)/sqrt(x) below zero.
        return product.cancelled().stream()
                        .allMatch(factor ->
                                !draft.isIrregular(factor) || draft.cone(result).get(factor))
                ? result
                : step;
    }

    private boolean mayVanish(int step) {
        return draft.range(step).contains(0);
    }

    /** Splits the factors that share a zero with one on the other side of the fraction. */
    private Factors withZerosCancelled(Factors product) {
        if (poles(product) == 0) {
            return product;
        }
        Map<Integer, Factors> splits = splitter.split(
                product.powers().keySet().stream().filter(this::mayVanish).toList());
        Set<Integer> common = product.substituted(splits).cancelled();
        splits.values()
                .removeIf(split ->
                        split.powers().keySet().stream().noneMatch(step -> common.contains(step) && mayVanish(step)));
        return product.substituted(splits);
    }

    /** The total power of the divisors that may be zero. */
    private double poles(Factors product) {
        return product.powers().keySet().stream()
                .filter(this::mayVanish)
                .mapToDouble(step -> Math.max(0, -product.power(step)))
                .sum();
    }

    /** Writes log u as (u^a log u) / u^a, if the factor is such a logarithm and the others cancel that divisor. */
    private Optional<Factors> withLogarithmAbsorbed(Factors product, int factor, FormulaExcerpt source) {
        double power = product.power(factor);
        if (!(draft.get(factor) instanceof Step.Apply log
                && (log.operator() == Operator.LOG || log.operator() == Operator.LOG10)
                && mayVanish(log.left())
                && power > 0
                && power % 1 == 0)) {
            return Optional.empty();
        }
        int argument = log.left();
        Factors result = product.copy();
        result.remove(factor);
        if (log.operator() == Operator.LOG10) {
            result.times(draft.constant(Elementary.log(Interval.of(10)), source), -power);
        }
        Interval exponent = removePowers(result, argument);
        if (exponent.low() > 0) {
            return Optional.of(
                    result.times(draft.call(new PowerTimesLog(exponent.dividedBy(power)), argument, source), power));
        }
        result = withZerosCancelled(result.times(argument, -power))
                .times(draft.call(new PowerTimesLog(Interval.ONE), argument, source), power);
        return poles(result) <= poles(withZerosCancelled(product)) ? Optional.of(result) : Optional.empty();
    }

    /** Takes out the positive powers of the step, and gives the sum of their exponents. */
    private Interval removePowers(Factors product, int base) {
        Interval total = Interval.ZERO;
        for (int factor : List.copyOf(product.powers().keySet())) {
            Interval exponent = factor == base ? Interval.ONE : Interval.ZERO;
            if (draft.get(factor) instanceof Step.Apply apply
                    && apply.operator() == Operator.POWER
                    && apply.left() == base
                    && draft.get(apply.right()) instanceof Step.Constant constant) {
                exponent = constant.enclosure();
            }
            if (exponent.low() > 0 && product.power(factor) > 0) {
                total = total.plus(exponent.times(product.remove(factor)));
            }
        }
        return total;
    }
}
