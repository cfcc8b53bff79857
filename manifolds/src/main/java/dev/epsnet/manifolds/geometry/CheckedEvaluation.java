package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Operator;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Evaluates formulas where they must have a value, and names the operation at fault where they have none. */
final class CheckedEvaluation {
    private CheckedEvaluation() {}

    static double[] values(Program program, double[] arguments, Supplier<String> place) {
        double[] values = program.evaluate(arguments);
        if (Vectors.isFinite(values)) {
            return values;
        }
        List<Interval> trace = traceAround(program, arguments);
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

    /** The values with each switch sharp. Only the branches that are taken need have any. */
    static double[] values(RampedProgram ramped, double[] arguments, Supplier<String> place) {
        Program program = ramped.program();
        double[] trace = ramped.sharpTrace(arguments);
        double[] values = IntStream.range(0, program.resultCount())
                .mapToDouble(result -> trace[program.resultStep(result)])
                .toArray();
        OptionalInt fault = Vectors.isFinite(values)
                ? ramped.undefinedStep(around(arguments), trace)
                : ramped.taken(trace).stream()
                        .filter(step -> !Double.isFinite(trace[step]))
                        .findFirst();
        if (fault.isPresent()) {
            throw new BadInputException(Wording.quote(program.source(fault.getAsInt())) + " has no finite value at "
                    + place.get() + ". Change the formula, or leave that place out of the domain.");
        }
        return values;
    }

    /** Whether {@link #values} would give values. */
    static boolean isAt(Program program, double[] arguments) {
        return Vectors.isFinite(program.evaluate(arguments))
                || program.results(traceAround(program, arguments)).stream().allMatch(Interval::isBounded);
    }

    /** Whether plain intervals show every operation to be defined on the whole box. */
    static boolean isThroughout(Program program, List<Interval> box) {
        List<Interval> trace = program.trace(Arithmetic.INTERVALS, box);
        return IntStream.range(0, trace.size()).noneMatch(step -> isInDoubt(program, trace, step));
    }

    /** Whether the step may be undefined for some members of its operands. */
    static boolean isInDoubt(Program program, List<Interval> trace, int step) {
        return !program.steps().get(step).isDefinedOn(trace);
    }

    /** Rounding alone may have pushed an argument past the edge of a function's domain, as in sqrt(1 - x^2). */
    private static List<Interval> traceAround(Program program, double[] arguments) {
        return program.trace(Arithmetic.INTERVALS, around(arguments));
    }

    private static List<Interval> around(double[] arguments) {
        return Arrays.stream(arguments)
                .mapToObj(argument -> Interval.of(argument).widen(4 * Math.ulp(argument)))
                .toList();
    }

    /** The step from which an unbounded step gets its lack of bound. */
    static int culprit(Program program, List<Interval> trace, int unbounded) {
        int step = unbounded;
        while (true) {
            Optional<Integer> cause = program.steps().get(step).operands().stream()
                    .filter(operand -> !trace.get(operand).isBounded())
                    .findFirst();
            if (cause.isEmpty()) {
                return step;
            }
            step = cause.get();
        }
    }

    static BadInputException refusal(Program program, List<Interval> trace, int step, String place) {
        return new BadInputException(Wording.quote(program.source(step)) + " has no finite value at " + place + ": "
                + reason(program, trace, step) + ". Change the formula, or leave that place out of the domain.");
    }

    private static String reason(Program program, List<Interval> trace, int step) {
        if (!isInDoubt(program, trace, step)) {
            return "it is too large for floating point";
        }
        if (program.steps().get(step) instanceof Step.Call call) {
            return call.function().failure(call.arguments(trace));
        }
        Step.Apply apply = (Step.Apply) program.steps().get(step);
        if (apply.operator() == Operator.DIVIDE) {
            return "it is a division by " + Wording.quote(program.source(apply.right())) + ", which is zero there";
        }
        Interval argument = trace.get(apply.left());
        return "'" + apply.operator().symbol() + "' is applied to "
                + Wording.number(argument.contains(0) ? 0 : argument.middle());
    }
}
