package dev.epsnet.constructions.compact.synthesis;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A circuit that clamps its inputs to [-1, 1] and evaluates a polynomial for each output.
 *
 * @param ranges hold its outputs at every input, but for rounding
 */
public record PolynomialCircuit(Circuit circuit, List<Interval> ranges) {
    /** How far rounding may move an input, as seen by its clamp. */
    public static final double INPUT_ROUNDING = ToothAllocator.CLAMP_ROUNDING;

    /**
     * The part of a tolerance that is set aside for the polynomial's true error. Half or twice it cost more on the
     * whole.
     */
    private static final double POLYNOMIAL_SHARE = 0.33;

    /**
     * The true error is taken to be up to this many times the sampled one, by dimension from 1. It is an allowance,
     * which the proof checks. Less saved 2% of the weights, and more cost 3%.
     */
    private static final double[] SAMPLING_MARGINS = {1.8, 1.8, 2.4, 3.2};

    /**
     * A series should arrive within this part of the sampled error allowed, to leave some for dropping small terms.
     * Round: varying it moved sizes by up to 6%.
     */
    private static final double FIT_SHARE = 0.7;

    /** A series this many times over its goal may still serve, if no terms are dropped. */
    public static final double USABLE_EXCESS = 1 / FIT_SHARE;

    /**
     * The part for the polynomial and its squares. The rest is for rounding, and for inputs that are slightly off.
     * Halving that rest would save only 2% of the weights.
     */
    private static final double USABLE_SHARE = 0.75;

    /**
     * Coefficients below this part of the error allowed cannot matter, even all together. Round: varying it changed no
     * size.
     */
    public static final double NEGLIGIBLE = 1e-5;

    /**
     * Bisections for the size below which terms are dropped. Two cost up to 11% more weights, and eight saved up to 2%.
     */
    private static final int THRESHOLD_STEPS = 4;

    /** Where they start, as a part of the error allowed. Round: varying it moved sizes by up to 2%. */
    private static final double LEAST_THRESHOLD = 2e-3;

    /** The cheapest circuit found that keeps the series within tolerance at the checks, with the worst-case errors of its squares. */
    public static Optional<PolynomialCircuit> of(List<ChebyshevSeries> series, CheckPoints checks, Prices prices) {
        List<UnsizedCircuit> drafts = new ArrayList<>();
        for (FactoredSeries.FactoringScheme scheme : FactoredSeries.FactoringScheme.values()) {
            if (scheme.suits(checks.grid().dimension())) {
                UnsizedCircuit.of(series, checks, scheme)
                        .filter(draft -> drafts.stream()
                                .noneMatch(other -> other.circuit().equals(draft.circuit())))
                        .ifPresent(drafts::add);
            }
        }
        long fewest = drafts.stream().mapToLong(UnsizedCircuit::squares).min().orElse(0);
        return drafts.stream()
                .filter(draft -> draft.squares() == fewest)
                .flatMap(draft -> ToothAllocator.assign(draft.circuit(), draft.budgets()).stream())
                .min(Comparator.comparingLong(sized -> prices.circuit(sized.circuit())));
    }

    /** Sizes the squares of a circuit with one output, so that together they err by at most the budget. */
    public static Optional<PolynomialCircuit> sized(Circuit draft, double budget) {
        return ToothAllocator.assign(draft, new double[] {budget});
    }

    /** The sampled error that a series in that many variables should stay within when it arrives. */
    public static double goal(double tolerance, int dimension) {
        return FIT_SHARE * POLYNOMIAL_SHARE * tolerance / SAMPLING_MARGINS[dimension - 1];
    }

    private static double sampledError(CheckPoints checks, int output) {
        return checks.goal(output) / FIT_SHARE;
    }

    /** A circuit whose squares are still to be sized, and the error that they may add to each output. */
    private record UnsizedCircuit(Circuit circuit, double[] budgets) {
        static Optional<UnsizedCircuit> of(
                List<ChebyshevSeries> series, CheckPoints checks, FactoredSeries.FactoringScheme scheme) {
            List<FactoredSeries> outputs = new ArrayList<>();
            double[] budgets = new double[series.size()];
            for (int output = 0; output < budgets.length; output++) {
                outputs.add(sparsest(series.get(output), checks, output, scheme));
                double error = checks.error(output, outputs.get(output).values(checks.grid()));
                if (error > sampledError(checks, output)) {
                    return Optional.empty();
                }
                budgets[output] =
                        USABLE_SHARE * checks.tolerance(output) - SAMPLING_MARGINS[checks.dimension() - 1] * error;
            }
            return Optional.of(
                    new UnsizedCircuit(SeriesCircuitWriter.of(checks.grid().dimension(), outputs), budgets));
        }

        long squares() {
            return circuit.ops().stream().filter(Op.Square.class::isInstance).count();
        }
    }

    /** Bisects on the threshold's logarithm, for the largest that still passes. */
    private static FactoredSeries sparsest(
            ChebyshevSeries series, CheckPoints checks, int output, FactoredSeries.FactoringScheme scheme) {
        double allowed = sampledError(checks, output);
        double passing = LEAST_THRESHOLD * allowed;
        double failing = allowed;
        FactoredSeries best = null;
        for (int step = 0; step < THRESHOLD_STEPS; step++) {
            double threshold = Math.sqrt(passing) * Math.sqrt(failing);
            FactoredSeries factored = FactoredSeries.of(series, threshold, scheme);
            if (checks.error(output, factored.values(checks.grid())) <= allowed) {
                passing = threshold;
                best = factored;
            } else {
                failing = threshold;
            }
        }
        return best != null ? best : FactoredSeries.of(series, NEGLIGIBLE * allowed, scheme);
    }
}
