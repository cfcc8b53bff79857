package dev.epsnet.constructions.compose;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A function of one variable by straight pieces, at three weights a knot. It wins at loose tolerances and at cusps. */
final class PiecewiseLinearFit {
    static final int WEIGHTS_PER_KNOT = 3;

    /** The part of the tolerance that the sampled error may take. */
    static final double SHARE = 0.72;

    /** The proof runs every hinge on every piece, which at this many takes a few seconds. */
    private static final int MOST_KNOTS = 2_000;

    private static final int SAMPLES_PER_PIECE = 16;
    private static final int BISECTIONS = 7;

    private final DoubleUnaryOperator function;
    private final Interval range;
    private final List<Double> knots = new ArrayList<>();

    /** Holds the function less the line. */
    private Interval errors = Interval.ZERO;

    private PiecewiseLinearFit(Task task) {
        TargetFunction target = new TargetFunction(task);
        this.function = x -> target.at(new Site(0, x)).values()[0];
        this.range = task.manifold().pieces().get(0).box().get(0);
    }

    /** The line for a task on an interval, if it needs fewer weights than that. */
    static Optional<Circuit> of(Task task, long weights) {
        double goal = SHARE * task.tolerances().get(0).amount();
        // Where the function bends one way only, chords may err twice as much, since a shift centres them.
        for (double chordError : new double[] {2 * goal, goal}) {
            PiecewiseLinearFit line = new PiecewiseLinearFit(task);
            if (!line.placeKnots(chordError, Math.min(MOST_KNOTS, weights / WEIGHTS_PER_KNOT))) {
                return Optional.empty();
            }
            if (line.errors.radius() <= goal) {
                return Optional.of(line.circuit());
            }
        }
        return Optional.empty();
    }

    /** Makes each piece as long as it can be. Lengths grow from a short one, so that no wave is stepped over. */
    private boolean placeKnots(double allowed, long most) {
        double start = range.low();
        double length = range.width() * 0x1p-24;
        knots.add(start);
        while (start < range.high()) {
            Interruption.check();
            if (knots.size() > most) {
                return false;
            }
            while (chordErrors(start, length).magnitude() > allowed) {
                length /= 2;
            }
            while (start + length < range.high()
                    && chordErrors(start, 2 * length).magnitude() <= allowed) {
                length *= 2;
            }
            double step = length;
            for (int bisection = 0; bisection < BISECTIONS; bisection++) {
                step /= 2;
                length += chordErrors(start, length + step).magnitude() <= allowed ? step : 0;
            }
            errors = errors.hull(chordErrors(start, length));
            double end = Math.min(range.high(), start + length);
            if (end == start) {
                return false;
            }
            start = end;
            knots.add(start);
        }
        return true;
    }

    private Interval chordErrors(double start, double length) {
        Interval piece = new Interval(start, Math.min(range.high(), start + length));
        double first = function.applyAsDouble(piece.low());
        double rise = function.applyAsDouble(piece.high()) - first;
        Interval found = Interval.ZERO;
        for (int i = 1; i < SAMPLES_PER_PIECE; i++) {
            double fraction = (double) i / SAMPLES_PER_PIECE;
            found = found.hull(Interval.of(function.applyAsDouble(piece.at(fraction)) - first - fraction * rise));
        }
        return found;
    }

    /** Hinges open away from the flattest piece, so that the steep ones are active only where they are short. */
    private Circuit circuit() {
        double[] values = knots.stream().mapToDouble(function::applyAsDouble).toArray();
        double[] slopes = new double[knots.size() - 1];
        Arrays.setAll(slopes, i -> (values[i + 1] - values[i]) / (knots.get(i + 1) - knots.get(i)));
        int flattest = IntStream.range(0, slopes.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> Math.abs(slopes[i])))
                .orElseThrow();
        CircuitBuilder builder = new CircuitBuilder(1);
        Affine.Sum sum = new Affine.Sum()
                .add(values[flattest] + errors.middle())
                .add(slopes[flattest], Affine.of(0).plus(-knots.get(flattest)));
        for (int knot = 1; knot < slopes.length; knot++) {
            Affine beyond = Affine.of(0).plus(-knots.get(knot));
            sum.add(slopes[knot] - slopes[knot - 1], builder.relu(knot > flattest ? beyond : beyond.times(-1)));
        }
        return builder.build(List.of(sum.toAffine()));
    }
}
