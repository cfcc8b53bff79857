package dev.epsnet.constructions.compose;

import dev.epsnet.api.formula.Program;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import dev.epsnet.proof.graph.GraphRanges;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A node of one argument, with its values at points that crowd where it has features. */
final class SampledFunction {
    /** A tail is cut off where the function varies by less than this part of the tolerance. */
    static final double TAIL_SHARE = 0.05;

    private static final int EVEN_POINTS = 128;
    private static final int BISECTIONS = 24;
    /** Tails are not worth cutting unless they are more than this part of the range. */
    private static final double LEAST_TAILS = 0.1;

    private final Program program;
    private final double[] points;
    private final double[] values;

    /** Samples the node on its range, and at the given points too. */
    SampledFunction(GraphRanges ranges, int node, List<Double> further) {
        Interval range = ranges.arguments(node).get(0);
        this.program = ranges.graph().nodes().get(node).program();
        this.points = Stream.of(
                        IntStream.rangeClosed(0, EVEN_POINTS).mapToDouble(i -> range.at((double) i / EVEN_POINTS)),
                        ranges.enclosure(node).ends(),
                        further.stream().mapToDouble(Double::doubleValue))
                .flatMapToDouble(Function.identity())
                .sorted()
                .distinct()
                .toArray();
        this.values = Arrays.stream(points).map(this::at).toArray();
    }

    double at(double argument) {
        return program.evaluate(argument)[0];
    }

    /** Whether floating point gives it a value at every point. */
    boolean isFinite() {
        return Vectors.isFinite(values);
    }

    Interval range() {
        return new Interval(points[0], points[points.length - 1]);
    }

    /** The range without its flat tails, if they are worth cutting at that tolerance. */
    Optional<Interval> withoutTails(double tolerance) {
        double flat = TAIL_SHARE * tolerance;
        Interval lively = new Interval(endOfTail(0, 1, flat), endOfTail(points.length - 1, -1, flat));
        return Optional.of(lively)
                .filter(kept -> kept.width() > 0 && kept.width() < (1 - LEAST_TAILS) * range().width());
    }

    private double endOfTail(int end, int step, double flat) {
        int last = end;
        Interval seen = Interval.of(values[end]);
        while (last + step >= 0
                && last + step < points.length
                && seen.hull(Interval.of(values[last + step])).width() <= flat) {
            last += step;
            seen = seen.hull(Interval.of(values[last]));
        }
        double inside = points[last];
        double outside = points[Math.max(0, Math.min(points.length - 1, last + step))];
        for (int bisection = 0; bisection < BISECTIONS; bisection++) {
            double middle = inside / 2 + outside / 2;
            if (seen.hull(Interval.of(at(middle))).width() <= flat) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }

    /** About the largest slope that an approximation within that tolerance must have. */
    double steepness(double tolerance) {
        double steepest = 0;
        for (int from = 0, to = 1; to < points.length; to++) {
            double rise = Math.abs(values[to] - values[from]);
            if (rise > 4 * tolerance) {
                steepest = Math.max(steepest, rise / (points[to] - points[from]));
                from = to;
            }
        }
        return steepest;
    }

    /**
     * The knots of a broken line whose error is 1; they grow as one over the root of the error. Where the function bends
     * one way only, chords may err twice as much, since a shift centres them.
     */
    double knotsAtUnitError() {
        double knots = 0;
        Interval bends = Interval.ZERO;
        for (int i = 1; i < points.length; i++) {
            double bend = at(points[i - 1] / 2 + points[i] / 2) - values[i - 1] / 2 - values[i] / 2;
            knots += Math.sqrt(Math.abs(bend));
            bends = bends.hull(Interval.of(bend));
        }
        return Math.min(-bends.low(), bends.high()) < 1e-6 * bends.magnitude() ? knots / Math.sqrt(2) : knots;
    }
}
