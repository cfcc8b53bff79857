package dev.epsnet.approximators.polynomial;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.number.Interval;
import dev.epsnet.approximators.series.Series;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A circuit that clamps its inputs to [-1, 1] and evaluates a polynomial for each output.
 *
 * @param ranges hold its outputs at every input, but for rounding
 * @param weights about its size as a ReLU network, for comparing candidates
 */
public record Polynomial(Circuit circuit, List<Interval> ranges, long weights) {
    /** How far rounding may move an input, as seen by its clamp. */
    public static final double INPUT_ROUNDING = Teeth.CLAMP_ROUNDING;

    /** The part of a tolerance that is set aside for the polynomial's true error. */
    private static final double POLYNOMIAL_SHARE = 0.33;

    /** The true error is larger than the sampled one by up to about this factor. By dimension, from 1. */
    private static final double[] HEADROOMS = {1.8, 1.8, 2.4, 3.2};

    /** A series should arrive within this part of the sampled error allowed, to leave some for dropping small terms. */
    private static final double FIT_SHARE = 0.7;

    /** The part for the polynomial and its squares. The rest is for rounding, and for inputs that are slightly off. */
    private static final double USABLE_SHARE = 0.75;

    private static final int THRESHOLD_STEPS = 4;
    private static final double LEAST_THRESHOLD = 2e-3;
    private static final double LAST_RESORT = 1e-5;

    /** The cheapest circuit found that keeps the series within tolerance at the checks, with the worst-case errors of its squares. */
    public static Optional<Polynomial> of(List<Series> series, Checks checks) {
        List<Expansion> single = expansions(series, checks, true);
        Stream<List<Expansion>> variants = single.stream().anyMatch(Expansion::usesSingleSquares)
                ? Stream.of(single, expansions(series, checks, false))
                : Stream.of(single);
        return variants.flatMap(variant -> sized(variant, checks).stream())
                .min(Comparator.comparingLong(Polynomial::weights));
    }

    /** The sampled error that a series in that many variables should stay within when it arrives. */
    public static double goal(double tolerance, int dimension) {
        return FIT_SHARE * POLYNOMIAL_SHARE * tolerance / HEADROOMS[dimension - 1];
    }

    private static double sampledError(Checks checks, int output) {
        return checks.goal(output) / FIT_SHARE;
    }

    private static Optional<Polynomial> sized(List<Expansion> outputs, Checks checks) {
        double[] budgets = new double[outputs.size()];
        for (int output = 0; output < budgets.length; output++) {
            double error = checks.error(output, outputs.get(output).values(checks.grid()));
            if (error > sampledError(checks, output)) {
                return Optional.empty();
            }
            budgets[output] = USABLE_SHARE * checks.tolerance(output)
                    - HEADROOMS[checks.grid().dimension() - 1] * error;
        }
        return Teeth.assign(Wiring.of(checks.grid().dimension(), outputs), budgets);
    }

    private static List<Expansion> expansions(List<Series> series, Checks checks, boolean singleSquares) {
        return IntStream.range(0, series.size())
                .mapToObj(output -> sparsest(series.get(output), checks, output, singleSquares))
                .toList();
    }

    /** Bisects on the threshold's logarithm, for the largest that still passes. */
    private static Expansion sparsest(Series series, Checks checks, int output, boolean singleSquares) {
        double allowed = sampledError(checks, output);
        double passing = LEAST_THRESHOLD * allowed;
        double failing = allowed;
        Expansion best = null;
        for (int step = 0; step < THRESHOLD_STEPS; step++) {
            double threshold = Math.sqrt(passing) * Math.sqrt(failing);
            Expansion expansion = Expansion.of(series, threshold, singleSquares);
            if (checks.error(output, expansion.values(checks.grid())) <= allowed) {
                passing = threshold;
                best = expansion;
            } else {
                failing = threshold;
            }
        }
        return best != null ? best : Expansion.of(series, LAST_RESORT * allowed, singleSquares);
    }
}
