package dev.epsnet.api.formula;

import dev.epsnet.api.formula.ProgramDraft.Dependence;
import dev.epsnet.api.number.Interval;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Writes a factor f(u) that provably vanishes at a point as (u - point)^m times a {@link DeflatedFunction}, and those in
 * turn, until factors with a common zero have a common step.
 */
final class ZeroSplitter {
    /** The most splits of one factor, one inside another. */
    private static final int MAX_DEPTH = 6;

    private final ProgramDraft draft;
    private final Map<List<Number>, Optional<DeflatedFunction>> deflated = new HashMap<>();

    ZeroSplitter(ProgramDraft draft) {
        this.draft = draft;
    }

    /** Each of the factors, split at 0, at ±1, and wherever one of them is a linear function that vanishes. */
    Map<Integer, Factors> split(Collection<Integer> factors) {
        Set<Double> points = new LinkedHashSet<>(List.of(0.0, 1.0, -1.0));
        factors.forEach(factor -> draft.dependences(factor)
                .forEach(dependence -> linearRoot(dependence.function()).ifPresent(points::add)));
        Map<Integer, Factors> splits = new TreeMap<>();
        factors.forEach(factor -> splits.put(factor, split(factor, points, 0)));
        return splits;
    }

    private Factors split(int step, Set<Double> points, int depth) {
        Optional<Factors> once = depth < MAX_DEPTH && draft.range(step).contains(0)
                ? atZero(step, points).or(() -> inOrder(step))
                : Optional.empty();
        if (once.isEmpty()) {
            return new Factors(draft).times(step, 1);
        }
        Map<Integer, Factors> splits = new TreeMap<>();
        once.get().powers().keySet().forEach(part -> splits.put(part, split(part, points, depth + 1)));
        return once.get().substituted(splits);
    }

    private Optional<Factors> atZero(int step, Set<Double> points) {
        FormulaExcerpt source = draft.source(step);
        for (Dependence dependence : draft.dependences(step)) {
            int argument = dependence.argument();
            Optional<Double> linearRoot = linearRoot(dependence.function());
            if (linearRoot.isPresent()) {
                Factors offset = offset(argument, linearRoot.get(), source);
                if (offset.power(step) == 0) {
                    Interval slope = SeriesArithmetic.expand(dependence.function(), Interval.ALL, 1, 2)[1];
                    return Optional.of(offset.times(draft.constant(slope, source), 1));
                }
                continue;
            }
            for (double point : points) {
                Optional<DeflatedFunction> quotient = deflated(step, dependence, point);
                if (quotient.isPresent()) {
                    return Optional.of(offset(argument, point, source)
                            .raisedTo(quotient.get().order())
                            .times(draft.call(quotient.get(), argument, source), 1));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<DeflatedFunction> deflated(int step, Dependence dependence, double point) {
        Interval range = draft.range(dependence.argument());
        Program function = dependence.function();
        if (!range.contains(point)
                || !function.evaluate(Arithmetic.INTERVALS, List.of(Interval.of(point)))
                        .get(0)
                        .contains(0)) {
            return Optional.empty();
        }
        return deflated.computeIfAbsent(
                List.of(step, dependence.argument(), point),
                key -> DeflatedFunction.of(function, point, range.plus(-point).magnitude()));
    }

    /** The zero of a linear function, if that is provably a double. */
    private static Optional<Double> linearRoot(Program function) {
        Interval[] anywhere = SeriesArithmetic.expand(function, Interval.ALL, 1, 3);
        if (!anywhere[2].equals(Interval.ZERO) || !anywhere[1].isBounded() || anywhere[1].contains(0)) {
            return Optional.empty();
        }
        Interval root = SeriesArithmetic.expand(function, Interval.ZERO, 1, 2)[0]
                .dividedBy(anywhere[1])
                .negate();
        return root.isPoint() ? Optional.of(root.low()) : Optional.empty();
    }

    /** The argument less the point. For a / b - 1 that is (a - b) / b, as in the logarithmic mean. */
    private Factors offset(int argument, double point, FormulaExcerpt source) {
        Factors offset = new Factors(draft);
        if (point == 0) {
            return offset.times(argument, 1);
        }
        if (point == 1
                && draft.get(argument) instanceof Step.Apply ratio
                && ratio.operator() == Operator.DIVIDE
                && draft.range(ratio.right()).mignitude() > 0) {
            return offset.times(draft.apply(Operator.SUBTRACT, ratio.left(), ratio.right(), source), 1)
                    .times(ratio.right(), -1);
        }
        return offset.times(
                draft.apply(Operator.SUBTRACT, argument, draft.constant(Interval.of(point), source), source), 1);
    }

    /** Gives a - b and b - a a common step, which has any constant last. */
    private Optional<Factors> inOrder(int step) {
        if (draft.get(step) instanceof Step.Apply apply
                && apply.operator() == Operator.SUBTRACT
                && !(draft.get(apply.right()) instanceof Step.Constant)
                && (apply.left() > apply.right() || draft.get(apply.left()) instanceof Step.Constant)) {
            FormulaExcerpt source = draft.source(step);
            return Optional.of(new Factors(draft)
                    .times(
                            draft.apply(
                                    Operator.SUBTRACT, /* left= */ apply.right(), /* right= */ apply.left(), source),
                            1)
                    .times(draft.constant(Interval.of(-1), source), 1));
        }
        return Optional.empty();
    }
}
