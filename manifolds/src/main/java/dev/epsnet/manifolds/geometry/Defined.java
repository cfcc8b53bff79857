package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Evaluates formulas where they must have a value, and names the operation at fault where they have none. */
final class Defined {
    private Defined() {}

    static double[] values(Program program, double[] arguments, Supplier<String> place) {
        double[] values = program.evaluate(arguments);
        if (Vectors.isFinite(values)) {
            return values;
        }
        // Rounding alone may have pushed an argument past the edge of a function's domain, as in sqrt(1 - x^2).
        List<Interval> trace = program.trace(
                Arithmetic.INTERVALS,
                Arrays.stream(arguments)
                        .mapToObj(argument -> Interval.of(argument).widen(4 * Math.ulp(argument)))
                        .toList());
        List<Interval> results = program.results(trace);
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i])) {
                if (!results.get(i).isBounded()) {
                    throw refusal(program, trace, culprit(program, trace, program.resultStep(i)), place.get());
                }
                values[i] = results.get(i).middle();
            }
        }
        return values;
    }

    /** The step from which an unbounded step gets its lack of bound. */
    static int culprit(Program program, List<Interval> trace, int unbounded) {
        int step = unbounded;
        while (program.steps().get(step) instanceof Step.Apply apply
                && !(trace.get(apply.left()).isBounded()
                        && trace.get(apply.right()).isBounded())) {
            step = trace.get(apply.left()).isBounded() ? apply.right() : apply.left();
        }
        return step;
    }

    static BadInputException refusal(Program program, List<Interval> trace, int step, String place) {
        Step.Apply apply = (Step.Apply) program.steps().get(step);
        String reason;
        if (apply.operator().isDefinedOn(trace.get(apply.left()), trace.get(apply.right()))) {
            reason = "it is too large for floating point";
        } else if (apply.operator() == Operator.DIVIDE) {
            reason = "it is a division by " + Wording.quote(program.source(apply.right())) + ", which is zero there";
        } else {
            Interval argument = trace.get(apply.left());
            reason = "'" + apply.operator().symbol() + "' is applied to "
                    + Wording.number(argument.contains(0) ? 0 : argument.middle());
        }
        return new BadInputException(Wording.quote(program.source(step)) + " has no finite value at " + place + ": "
                + reason + ". Change the formula, or leave that place out of the domain.");
    }
}
