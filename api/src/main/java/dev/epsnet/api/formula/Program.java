package dev.epsnet.api.formula;

import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Formulas over numbered inputs, as a straight list of steps in which equal sub-expressions appear once. A {@link
 * Scope} makes one.
 */
public final class Program {
    private final List<String> inputs;
    private final Step[] steps;
    private final List<FormulaExcerpt> sources;
    private final int[] results;
    private final long cost;

    Program(List<String> inputs, List<Step> steps, List<FormulaExcerpt> sources, int[] results) {
        this.inputs = List.copyOf(inputs);
        this.steps = steps.toArray(Step[]::new);
        this.sources = List.copyOf(sources);
        this.results = results.clone();
        this.cost = steps.stream()
                .mapToLong(
                        step -> step instanceof Step.Call call ? call.function().cost() : 1)
                .sum();
    }

    /** The program for formulas that use no definitions. */
    public static Program of(List<String> inputs, List<String> formulas) {
        Scope scope = new Scope(inputs, Map.of());
        formulas.forEach(formula -> scope.add("formula", formula));
        return scope.program();
    }

    /** The program with one result that does what the computation does, with the numbers of steps as its numbers. */
    public static Program recorded(
            List<String> inputs, BiFunction<Arithmetic<Integer>, List<Integer>, Integer> computation) {
        List<Step> steps = new ArrayList<>();
        IntStream.range(0, inputs.size()).mapToObj(Step.Input::new).forEach(steps::add);
        Arithmetic<Integer> recorder = new Arithmetic<>() {
            @Override
            public Integer constant(Interval enclosure) {
                steps.add(new Step.Constant(enclosure.middle(), enclosure));
                return steps.size() - 1;
            }

            @Override
            public Integer apply(Operator operator, Integer left, Integer right) {
                steps.add(new Step.Apply(operator, left, right));
                return steps.size() - 1;
            }

            @Override
            public Integer call(CalledFunction function, List<Integer> arguments) {
                steps.add(new Step.Call(function, arguments));
                return steps.size() - 1;
            }
        };
        int result = computation.apply(
                recorder, IntStream.range(0, inputs.size()).boxed().toList());
        String text = "a part of the formula";
        return new Program(
                inputs,
                steps,
                Collections.nCopies(steps.size(), new FormulaExcerpt(text, text, 0, text.length())),
                new int[] {result});
    }

    public List<String> inputs() {
        return inputs;
    }

    public List<Step> steps() {
        return Collections.unmodifiableList(Arrays.asList(steps));
    }

    /** The number of steps, with each call counted as the operators that it is worth. */
    public long cost() {
        return cost;
    }

    public int resultCount() {
        return results.length;
    }

    /** The step whose value is that result. */
    public int resultStep(int result) {
        return results[result];
    }

    /** The text from which the step came. */
    public String source(int step) {
        return sources.get(step).text();
    }

    FormulaExcerpt excerpt(int step) {
        return sources.get(step);
    }

    /** The inputs on which the value of the step depends. */
    public BitSet inputsOf(int step) {
        BitSet used = new BitSet();
        BitSet needed = new BitSet();
        needed.set(step);
        for (int i = step; i >= 0; i = needed.previousSetBit(i - 1)) {
            if (steps[i] instanceof Step.Input input) {
                used.set(input.index());
            }
            steps[i].operands().forEach(needed::set);
        }
        return used;
    }

    /** The results in plain floating point. */
    public double[] evaluate(double... arguments) {
        double[] values = new double[steps.length];
        for (int i = 0; i < steps.length; i++) {
            Step step = steps[i];
            if (step instanceof Step.Apply apply) {
                values[i] = apply.operator().apply(values[apply.left()], values[apply.right()]);
            } else if (step instanceof Step.Constant constant) {
                values[i] = constant.value();
            } else if (step instanceof Step.Call call) {
                values[i] = called(call, operand -> values[operand]);
            } else {
                values[i] = arguments[((Step.Input) step).index()];
            }
        }
        double[] answers = new double[results.length];
        for (int i = 0; i < answers.length; i++) {
            answers[i] = values[results[i]];
        }
        return answers;
    }

    /** The results in plain floating point at that many points. Each argument and each result has a value for each point. */
    public double[][] evaluateColumns(double[][] arguments, int points) {
        double[][] values = new double[steps.length][];
        for (int i = 0; i < steps.length; i++) {
            Step step = steps[i];
            if (step instanceof Step.Apply apply) {
                values[i] = applied(apply.operator(), values[apply.left()], values[apply.right()]);
            } else if (step instanceof Step.Constant constant) {
                values[i] = new double[points];
                Arrays.fill(values[i], constant.value());
            } else if (step instanceof Step.Call call) {
                values[i] = new double[points];
                Arrays.setAll(values[i], point -> called(call, operand -> values[operand][point]));
            } else {
                values[i] = arguments[((Step.Input) step).index()];
            }
        }
        double[][] answers = new double[results.length][];
        Arrays.setAll(answers, i -> values[results[i]]);
        return answers;
    }

    static double called(Step.Call call, ToDoubleFunction<Integer> values) {
        return call.function()
                .value(call.operands().stream().mapToDouble(values).toArray());
    }

    private static double[] applied(Operator operator, double[] left, double[] right) {
        double[] values = new double[left.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = operator.apply(left[i], right[i]);
        }
        return values;
    }

    /** The results in the given arithmetic. */
    public <T> List<T> evaluate(Arithmetic<T> arithmetic, List<T> arguments) {
        return results(trace(arithmetic, arguments));
    }

    /** The value of every step in the given arithmetic. */
    public <T> List<T> trace(Arithmetic<T> arithmetic, List<T> arguments) {
        List<T> values = new ArrayList<>(steps.length);
        for (Step step : steps) {
            if (step instanceof Step.Apply apply) {
                values.add(arithmetic.apply(apply.operator(), values.get(apply.left()), values.get(apply.right())));
            } else if (step instanceof Step.Constant constant) {
                values.add(arithmetic.constant(constant.enclosure()));
            } else if (step instanceof Step.Call call) {
                values.add(arithmetic.call(call.function(), call.arguments(values)));
            } else {
                values.add(arguments.get(((Step.Input) step).index()));
            }
        }
        return values;
    }

    /** Picks the results out of a trace. */
    public <T> List<T> results(List<T> trace) {
        List<T> answers = new ArrayList<>(results.length);
        for (int step : results) {
            answers.add(trace.get(step));
        }
        return answers;
    }
}
