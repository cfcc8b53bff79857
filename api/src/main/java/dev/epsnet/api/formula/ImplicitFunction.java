package dev.epsnet.api.formula;

import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.formula.RootIsolation.RootCount;
import dev.epsnet.api.number.Interval;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * What {@code root} stands for: the one value of an unknown, within a range, at which an expression in it and in some
 * arguments is zero. It is undefined where there is none, or more than one.
 */
public final class ImplicitFunction implements CalledFunction {
    /** About how many times the expression is evaluated for one root. */
    private static final int EVALUATIONS = 25;

    /** Where the range's ends give the solver no change of sign, it looks for one among this many parts. */
    private static final int SCANNED_PARTS = 16;

    private static final int MAX_BOXES = 4096;

    private final Program equation;
    private final Program ends;

    /**
     * Neither program may have a step that its results do not need.
     *
     * @param equation the expression, in the arguments and then the unknown
     * @param ends in the arguments: the range's ends as written, and then with their margins for rounding
     */
    ImplicitFunction(Program equation, Program ends) {
        this.equation = equation;
        this.ends = ends;
    }

    /** The expression, in the arguments and then the unknown. */
    public Program equation() {
        return equation;
    }

    String unknown() {
        return equation.inputs().get(ends.inputs().size());
    }

    /** The roots that must be solved for within each other, this one included. */
    int depth() {
        return 1
                + equation.steps().stream()
                        .mapToInt(step ->
                                step instanceof Step.Call call && call.function() instanceof ImplicitFunction inner
                                        ? inner.depth()
                                        : 0)
                        .max()
                        .orElse(0);
    }

    @Override
    public long cost() {
        return EVALUATIONS * equation.cost();
    }

    /** Where there are several roots this may give any of them. */
    @Override
    public double value(double... arguments) {
        double[] point = Arrays.copyOf(arguments, arguments.length + 1);
        DoubleUnaryOperator residual = unknown -> {
            point[arguments.length] = unknown;
            return equation.evaluate(point)[0];
        };
        double[] written = ends.evaluate(arguments);
        Interval range = new Interval(written[0], written[1]);
        Interval root = range.isBounded() ? BracketingSolver.solve(residual, range) : Interval.EMPTY;
        for (int part = 0; part < SCANNED_PARTS && root.isEmpty() && range.isBounded(); part++) {
            Interval span =
                    new Interval(range.at((double) part / SCANNED_PARTS), range.at((part + 1.0) / SCANNED_PARTS));
            root = BracketingSolver.solve(residual, span);
            // The sign changes at a pole too.
            if (!root.isEmpty() && !isLeastAt(root.middle(), span, residual)) {
                root = Interval.EMPTY;
            }
        }
        if (!root.isEmpty()) {
            return root.middle();
        }
        RootIsolation roots =
                isolate(Arrays.stream(arguments).mapToObj(Interval::of).toList());
        return roots.count() == RootCount.ONE ? roots.enclosure().middle() : Double.NaN;
    }

    private static boolean isLeastAt(double point, Interval span, DoubleUnaryOperator function) {
        return Math.abs(function.applyAsDouble(point))
                <= Math.min(
                        Math.abs(function.applyAsDouble(span.low())), Math.abs(function.applyAsDouble(span.high())));
    }

    /** The roots for all members of the arguments. */
    public RootIsolation isolate(List<Interval> arguments) {
        List<Interval> trace = ends.trace(Arithmetic.INTERVALS, arguments);
        Interval low = trace.get(ends.resultStep(2));
        Interval high = trace.get(ends.resultStep(3));
        // An end that may be undefined leaves no part that is surely within the range.
        return ends.steps().stream().allMatch(step -> step.isDefinedOn(trace))
                ? new RootIsolation(this, arguments, low, high)
                : new RootIsolation(this, arguments, low.hull(high), low.hull(high));
    }

    @Override
    public Interval over(List<Interval> arguments) {
        return isolate(arguments).enclosure();
    }

    @Override
    public boolean isDefinedOn(List<Interval> arguments) {
        return isolate(arguments).count() == RootCount.ONE;
    }

    /** The same as {@link #isDefinedOn}, but it cuts the box where intervals are too wide to tell. */
    public boolean isDefinedOnParts(List<Interval> arguments) {
        record ArgumentPart(List<Interval> box, int cuts) {}
        Deque<ArgumentPart> open = new ArrayDeque<>(List.of(new ArgumentPart(arguments, 0)));
        for (int boxes = 0; boxes < MAX_BOXES && !open.isEmpty(); boxes++) {
            Interruption.check();
            ArgumentPart part = open.removeFirst();
            if (isDefinedOn(part.box())) {
                continue;
            }
            int axis = part.cuts() % arguments.size();
            List<Interval> sides = RootIsolation.parts(part.box().get(axis));
            if (sides.isEmpty()
                    || !isDefinedOn(part.box().stream()
                            .map(side -> Interval.of(side.middle()))
                            .toList())) {
                return false;
            }
            for (Interval side : sides) {
                List<Interval> box = new ArrayList<>(part.box());
                box.set(axis, side);
                open.add(new ArgumentPart(box, part.cuts() + 1));
            }
        }
        return open.isEmpty();
    }

    /** By implicit differentiation: each is minus the expression's slope in that argument, over its slope in the unknown. */
    @Override
    public List<Interval> slopes(List<Interval> arguments) {
        RootIsolation roots = isolate(arguments);
        if (roots.count() != RootCount.ONE) {
            return Collections.nCopies(arguments.size(), Interval.ALL);
        }
        List<Interval> gradient = gradient(arguments, roots.enclosure());
        Interval inUnknown = gradient.get(arguments.size());
        return gradient.subList(0, arguments.size()).stream()
                .map(slope -> inUnknown.mignitude() > 0 ? slope.negate().dividedBy(inUnknown) : Interval.ALL)
                .toList();
    }

    @Override
    public String failure(List<Interval> arguments) {
        return isolate(arguments).describe();
    }

    /** Holds the expression, wherever it is defined. */
    Interval residual(List<Interval> arguments, Interval unknown) {
        return equation.evaluate(Arithmetic.INTERVALS, with(arguments, unknown)).get(0);
    }

    /**
     * Holds the expression's slope in the unknown. It is bounded, and the expression defined and continuous throughout,
     * or else it is {@link Interval#ALL}.
     */
    public Interval slopeInUnknown(List<Interval> arguments, Interval unknown) {
        Interval slope = gradient(arguments, unknown).get(arguments.size());
        return slope.isBounded() ? slope : Interval.ALL;
    }

    /** Holds the expression's slope in each argument, and then in the unknown. They are unbounded if it may be undefined. */
    public List<Interval> gradient(List<Interval> arguments, Interval unknown) {
        List<Interval> trace = equation.trace(Arithmetic.INTERVALS, with(arguments, unknown));
        return equation.steps().stream().allMatch(step -> step.isDefinedOn(trace))
                ? IntervalGradient.of(equation, trace, result -> Interval.ONE)
                : Collections.nCopies(arguments.size() + 1, Interval.ALL);
    }

    /** The inputs of {@link #equation()}, in any arithmetic. */
    public static <T> List<T> with(List<T> arguments, T unknown) {
        List<T> inputs = new ArrayList<>(arguments);
        inputs.add(unknown);
        return inputs;
    }
}
