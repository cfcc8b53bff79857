package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Reverse-mode differentiation of a program in intervals. */
public final class IntervalGradient {
    private IntervalGradient() {}

    /**
     * Holds the derivative of a weighted sum of the results in each input, wherever the trace holds the steps. It is
     * unbounded if an operation on the way may be undefined.
     */
    public static List<Interval> of(Program program, List<Interval> trace, IntFunction<Interval> weights) {
        Interval[] adjoints = zeros(trace.size());
        for (int result = 0; result < program.resultCount(); result++) {
            add(adjoints, program.resultStep(result), weights.apply(result));
        }
        Interval[] gradient = zeros(program.inputs().size());
        List<Step> steps = program.steps();
        for (int step = adjoints.length - 1; step >= 0; step--) {
            Interval adjoint = adjoints[step];
            if (steps.get(step) instanceof Step.Input input) {
                add(gradient, input.index(), adjoint);
            } else if (steps.get(step) instanceof Step.Call call && !adjoint.equals(Interval.ZERO)) {
                List<Interval> slopes = call.function().slopes(call.arguments(trace));
                for (int i = 0; i < slopes.size(); i++) {
                    add(adjoints, call.operands().get(i), adjoint.times(slopes.get(i)));
                }
            } else if (steps.get(step) instanceof Step.Apply apply && !adjoint.equals(Interval.ZERO)) {
                Operator operator = apply.operator();
                Interval left = trace.get(apply.left());
                Interval right = trace.get(apply.right());
                boolean isDefined = operator.isDefinedOn(left, right);
                add(
                        adjoints,
                        apply.left(),
                        isDefined ? adjoint.times(operator.slopeInLeft(left, right)) : Interval.ALL);
                if (!operator.isUnary() && !(steps.get(apply.right()) instanceof Step.Constant)) {
                    add(
                            adjoints,
                            apply.right(),
                            isDefined ? adjoint.times(operator.slopeInRight(left, right)) : Interval.ALL);
                }
            }
        }
        return List.of(gradient);
    }

    public static Interval[] zeros(int count) {
        Interval[] zeros = new Interval[count];
        Arrays.fill(zeros, Interval.ZERO);
        return zeros;
    }

    public static void add(Interval[] sums, int index, Interval term) {
        sums[index] = orAll(sums[index].plus(term));
    }

    /** A slope that is defined nowhere, like that of a root at zero, is one of which nothing is known. */
    public static Interval orAll(Interval slope) {
        return slope.isEmpty() ? Interval.ALL : slope;
    }
}
