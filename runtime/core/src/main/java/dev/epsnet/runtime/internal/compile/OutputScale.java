package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.Arithmetic;
import dev.epsnet.api.formula.Program;
import dev.epsnet.api.formula.Step;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.ParameterCell;
import dev.epsnet.manifolds.geometry.SingularitySearch;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.TargetSample;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** About how large each output is, from a few samples. */
record OutputScale(List<Interval> values) {
    private static final int SAMPLES = 256;

    /** No tolerance below this fraction of a value survives even a few roundings. */
    private static final double RESOLUTION = 4e-15;

    /** Past these sizes the square of a value, or of its error, leaves floating point. */
    private static final double LARGEST = 1e140;

    private static final double SMALLEST = 1e-140;

    /** A number that is known to no better than this fraction of itself has lost digits, and not just been rounded. */
    private static final double LOST_DIGITS = 1e-12;

    static OutputScale of(Task task) {
        TargetFunction function = new TargetFunction(task);
        List<TargetSample> samples = function.domain().spreadSites(SAMPLES, new SplittableRandom(task.seed())).stream()
                .map(function::at)
                .toList();
        List<Interval> values =
                ManifoldDomain.spans(samples.stream().map(TargetSample::values).toList());
        for (int output = 0; output < values.size(); output++) {
            int column = output;
            if (task.tolerances().get(output).relative() && values.get(output).contains(0)) {
                TargetSample least = Collections.min(
                        samples, Comparator.comparingDouble(sample -> Math.abs(sample.values()[column])));
                throw SingularitySearch.zeroOfRelative(function, output, least.site());
            }
        }
        return new OutputScale(values);
    }

    /** The largest absolute error that each output is allowed anywhere. */
    double[] allowed(Task task) {
        return IntStream.range(0, values.size())
                .mapToDouble(output ->
                        task.tolerances().get(output).at(values.get(output).magnitude()))
                .toArray();
    }

    /** The smallest ratio, over the outputs, of the error allowed to the output's size. */
    double accuracy(Task task) {
        return IntStream.range(0, values.size())
                .mapToDouble(output -> task.tolerances().get(output).amount()
                        / (task.tolerances().get(output).relative()
                                ? 1
                                : Math.max(SMALLEST, values.get(output).magnitude())))
                .min()
                .orElseThrow();
    }

    /** By how many powers of ten the tolerances must grow before floating point could meet them. */
    int decadesBelowResolution(Task task) {
        return (int) Math.max(
                0, Math.ceil(Math.log10(RESOLUTION) - Math.log10(Math.max(Double.MIN_VALUE, accuracy(task)))));
    }

    /** Refuses a target that no tolerance would help. */
    void requireModerate() {
        if (largest() > LARGEST) {
            throw new OutOfReachException("The target reaches " + Wording.number(largest(), 2) + ", and the limit is "
                    + Wording.number(LARGEST) + ". Write it in larger units.");
        }
    }

    /** Refuses a formula in which constants cancel so far that float64 keeps too little of what is left. */
    void requirePreciseConstants(Task task) {
        if (!(task.target() instanceof Target.Formulas formulas)) {
            return;
        }
        Program program = formulas.program();
        TargetFunction function = new TargetFunction(task);
        ParameterCell point = ParameterCell.of(function.domain()
                .randomSites(new SplittableRandom(0))
                .findFirst()
                .orElseThrow());
        List<Interval> trace = program.trace(
                Arithmetic.INTERVALS, function.arguments(function.domain().enclosure(point), point.box()));
        double[] allowed = allowed(task);
        boolean matters = IntStream.range(0, allowed.length).anyMatch(output -> {
            Interval value = trace.get(program.resultStep(output));
            return value.width() > allowed[output] && hasLostDigits(value);
        });
        for (int step = 0; matters && step < trace.size(); step++) {
            if (program.steps().get(step) instanceof Step.Constant && hasLostDigits(trace.get(step))) {
                throw new OutOfReachException("In float64 the constant " + Wording.quote(program.source(step))
                        + " is known only to lie in " + trace.get(step)
                        + ", which is too wide for the tolerance. Write its value as one number.");
            }
        }
    }

    private static boolean hasLostDigits(Interval value) {
        return value.width() > LOST_DIGITS * value.magnitude();
    }

    void requireResolvable(Task task) {
        if (decadesBelowResolution(task) > 0) {
            throw new OutOfReachException(
                    "The smallest error allowed is too small for float64, on a target that reaches "
                            + Wording.number(largest(), 2) + ".");
        }
    }

    private double largest() {
        return values.stream().mapToDouble(Interval::magnitude).max().orElseThrow();
    }
}
