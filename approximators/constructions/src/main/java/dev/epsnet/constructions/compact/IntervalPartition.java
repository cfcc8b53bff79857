package dev.epsnet.constructions.compact;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.geometry.ParameterCell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where to cut an interval so that a function's polynomial patches are cheap, and about what they cost, from Chebyshev
 * coefficients alone. Each piece is as long as one degree allows, so pieces shrink toward a singularity in large steps,
 * where halving would take many small ones.
 *
 * @param ends those of the pieces, from the interval's low end to its high one
 */
public record IntervalPartition(List<Double> ends, double weights, int squares) {
    /** Each of these is tried as the highest degree. The cost varies by a few percent between neighbours. */
    private static final int[] DEGREES = {26, 18, 12, 8, 5};
    /** The degree of the trial fits. Its last terms show whether the series has converged. */
    private static final int TRIAL_DEGREE = 32;

    private static final double[] COSINES = ChebyshevInterpolation.cosines(TRIAL_DEGREE);
    /** A piece's length is found to within an eighth of a doubling. */
    private static final int BISECTIONS = 3;
    /** On a piece that is a smaller part of its argument's size, rounding would reach the margin of the gate. */
    private static final double SHORTEST = 1e-10;
    /** This ratio of a square's effect to its polynomial's coefficient puts forecasts within a tenth of the sizes made. */
    private static final double GAIN = 8;

    /** The cheapest partition found, unless all pass the limit on weights. A relative tolerance needs a monotone function. */
    public static Optional<IntervalPartition> of(
            DoubleUnaryOperator function, Interval range, Tolerance tolerance, Prices prices, double limit) {
        PieceFitter fitter = new PieceFitter(function, range, tolerance, prices);
        Optional<IntervalPartition> best = Optional.empty();
        int whole = fitter.fit(range.low(), range.high()).length - 1;
        for (int degree : DEGREES) {
            // Two pieces of more than two thirds of the degree cost more than one.
            if (best.isEmpty() || 3 * degree < 2 * whole) {
                Optional<IntervalPartition> found = fitter.partition(
                        degree, best.map(IntervalPartition::weights).orElse(limit));
                if (found.isEmpty() && best.isPresent()) {
                    break;
                }
                best = found;
            }
        }
        return best;
    }

    private record PieceFitter(DoubleUnaryOperator function, Interval range, Tolerance tolerance, Prices prices) {
        Optional<IntervalPartition> partition(int degree, double limit) {
            List<Double> ends = new ArrayList<>(List.of(range.low()));
            double weights = 0;
            int squares = 0;
            double length = range.width();
            for (double start = range.low(); start < range.high(); start = ends.get(ends.size() - 1)) {
                Interruption.check();
                length = longest(start, Math.min(length, range.high() - start), degree);
                double end = start + length * (1 + 1e-9) >= range.high() ? range.high() : start + length;
                double[] sizes = squareSizes(fit(start, end));
                for (double size : sizes) {
                    weights += 2 + prices.meanSquare(1 / (GAIN * sizes.length * size));
                }
                weights += start > range.low() ? prices.gate(2) : 0;
                squares += sizes.length;
                if (length == 0 || weights > limit) {
                    return Optional.empty();
                }
                ends.add(end);
            }
            return Optional.of(new IntervalPartition(ends, weights, squares));
        }

        /** The length of the longest piece from there of that degree, or 0 if there is none. */
        private double longest(double start, double guess, int degree) {
            DoublePredicate fits = length -> fit(start, Math.min(range.high(), start + length)).length <= degree + 1;
            double length = guess;
            while (!fits.test(length)) {
                length /= 2;
                if (length < SHORTEST * range.magnitude()) {
                    return 0;
                }
            }
            while (length >= guess && start + length < range.high() && fits.test(2 * length)) {
                length *= 2;
            }
            double step = length;
            for (int bisection = 0; bisection < BISECTIONS && start + length < range.high(); bisection++) {
                step /= 2;
                length += fits.test(length + step) ? step : 0;
            }
            return length;
        }

        /** The size of each coefficient that matters, in tolerances. */
        double[] fit(double start, double end) {
            Interval piece = new Interval(start, end);
            double[] values = new double[TRIAL_DEGREE + 1];
            Arrays.setAll(values, j -> function.applyAsDouble(piece.at((COSINES[j] + 1) / 2)));
            double allowed = tolerance.at(Math.min(values[0], values[TRIAL_DEGREE]));
            double[] sizes = ChebyshevInterpolation.transformFirstAxis(values, COSINES);
            Arrays.setAll(sizes, k -> Math.abs(sizes[k]) / allowed);
            int degree = TRIAL_DEGREE;
            for (double dropped = sizes[degree];
                    degree > 1 && dropped <= PolynomialCircuit.goal(1, 1);
                    dropped += sizes[degree]) {
                degree--;
            }
            return Arrays.copyOf(sizes, degree + 1);
        }

        /** How much rests on each square of the basis. One is made from those of half its degree, and from its even neighbours. */
        private static double[] squareSizes(double[] coefficients) {
            double negligible = PolynomialCircuit.goal(1, 1) / coefficients.length;
            int stride =
                    IntStream.range(0, coefficients.length).anyMatch(k -> k % 2 == 1 && coefficients[k] > negligible)
                            ? 1
                            : 2;
            double[] sizes = IntStream.rangeClosed(0, coefficients.length / stride + 1)
                    .mapToDouble(k -> k * stride < coefficients.length && coefficients[k * stride] > negligible
                            ? coefficients[k * stride]
                            : 0)
                    .toArray();
            for (int k = sizes.length - 1; k > 1; k--) {
                sizes[k / 2] = Math.max(sizes[k / 2], 4 * sizes[k]);
                sizes[(k + 1) / 2] = Math.max(sizes[(k + 1) / 2], 4 * sizes[k]);
                sizes[k - k % 2] = Math.max(sizes[k - k % 2], sizes[k] / 2);
            }
            return Arrays.stream(sizes, 3 - stride, sizes.length)
                    .filter(size -> size > 0)
                    .toArray();
        }
    }

    /** Patches on these pieces, for a task on the whole interval. Each is divided further if it needs to be. */
    public Construction.Draft draft(Task task) {
        // The task may be padded, or have its tails cut at slightly different places.
        Interval range = task.manifold().pieces().get(0).box().get(0);
        List<Double> own = Stream.of(
                        Stream.of(range.low()),
                        ends.subList(1, ends.size() - 1).stream()
                                .filter(end -> range.low() < end && end < range.high()),
                        Stream.of(range.high()))
                .flatMap(Function.identity())
                .toList();
        ManifoldRegion whole = new IntervalPartition(own, weights, squares).region(task, 0, own.size() - 1);
        return PatchTree.grow(task, FeatureFrame.ofParameters(task.manifold()).orElseThrow(), whole);
    }

    private ManifoldRegion region(Task task, int first, int last) {
        ParameterCell cell = new ParameterCell(
                0, List.of(new Interval(ends.get(first) - overlap(first), ends.get(last) + overlap(last))));
        BoxRegion box = new BoxRegion(task, cell, List.of(), Optional.empty());
        if (last == first + 1) {
            return box;
        }
        int cut = (first + last) / 2;
        Affine score = Affine.of(0).plus(-ends.get(cut)).times(BoxRegion.OVERLAP / overlap(cut));
        List<ManifoldRegion> parts = List.of(region(task, first, cut), region(task, cut, last));
        return new PresplitRegion(
                box,
                new ManifoldRegion.RegionSplit(List.of(Affine.constant(0), score), BoxRegion.MARGIN, parts, 0, 1, 0));
    }

    /** How far the pieces on either side reach past an end: as far as the halves of the shorter one would. */
    private double overlap(int end) {
        return end == 0 || end == ends.size() - 1
                ? 0
                : BoxRegion.OVERLAP
                        * Math.min(ends.get(end) - ends.get(end - 1), ends.get(end + 1) - ends.get(end))
                        / 2;
    }

    /** A box whose split is already chosen. */
    private record PresplitRegion(BoxRegion box, RegionOutcome resolve) implements ManifoldRegion {
        @Override
        public boolean covers(Site site) {
            return box.covers(site);
        }

        @Override
        public ManifoldRegion refined(List<Site> misses) {
            return box.refined(misses);
        }

        @Override
        public List<Interval> bounds() {
            return box.bounds();
        }

        @Override
        public Site landmark() {
            return box.landmark();
        }
    }
}
