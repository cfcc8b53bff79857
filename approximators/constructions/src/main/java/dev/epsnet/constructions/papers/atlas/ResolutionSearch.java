package dev.epsnet.constructions.papers.atlas;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.papers.GridResolution;
import dev.epsnet.constructions.sampled.SampledCheck;
import dev.epsnet.constructions.sampled.WorstPointSearch;
import dev.epsnet.proof.norm.HolderClass;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Finds the grid and the teeth by trying them: first the grid, with products as good as exact, and then the teeth. A
 * trial needs only the patches that its points open, so its cost does not grow with the grid.
 */
record ResolutionSearch(Task task, TangentAtlas charts, List<ChartShare> shares, GridResolution.FixedResolution fixed) {
    private static final int FIRST_STEPS = 4;
    private static final int TRIAL_POINTS = 3_000;
    private static final double MOST_GROWTH = 4;

    /** The parts of the tolerance that trials may take, without and with the products' error. A full search finds more. */
    private static final double FOR_POLYNOMIALS = 0.66;

    private static final double FOR_ALL = 0.72;

    /** Steps are found to within this factor. */
    private static final double PRECISION = 1.03;

    /** With no more patches than this, a full search opens nearly all of them. */
    private static final int FEW_PATCHES = 500_000;

    AtlasCircuit sized() {
        List<Site> sites = charts.domain().spreadSites(TRIAL_POINTS, new SplittableRandom(task.seed()));
        int steps = fixed.steps().orElseGet(() -> fewestSteps(sites));
        for (double growth = PRECISION; ; growth = Math.min(MOST_GROWTH, growth * growth)) {
            AtlasCircuit exact = exact(steps);
            if (exact.patches() <= FEW_PATCHES) {
                exact.fillRows();
            }
            int teeth = fixed.teeth()
                    .orElseGet(() -> IntStream.range(0, SawtoothSquare.MAX_TEETH)
                            .filter(count -> excess(exact.withTeeth(count), sites) <= FOR_ALL)
                            .findFirst()
                            .orElse(-1));
            if (fixed.steps().isPresent() && fixed.teeth().isPresent()) {
                return exact.withTeeth(teeth);
            }
            // One more tooth is cheaper than a finer grid, and often enough.
            for (int count = teeth; teeth >= 0 && count <= fixed.teeth().orElse(teeth + 1); count++) {
                if (passes(exact.withTeeth(count))) {
                    return exact.withTeeth(count);
                }
            }
            if (fixed.steps().isPresent()
                    || (fixed.teeth().isPresent() && excess(exact, sites) < FOR_POLYNOMIALS / 4)) {
                throw new OutOfReachException("With the " + (fixed.steps().isPresent() ? "grid" : "teeth")
                        + " held at that value, the error is too large.");
            }
            steps = (int) Math.ceil(steps * growth);
        }
    }

    private int fewestSteps(List<Site> sites) {
        double smoothness = HolderClass.required(task).smoothness();
        int failing = 1;
        int passing = Integer.MAX_VALUE;
        for (int steps = FIRST_STEPS; passing > Math.max(failing + 1, PRECISION * failing); ) {
            double excess = excess(exact(steps), sites) / FOR_POLYNOMIALS;
            if (excess <= 1) {
                passing = steps;
            } else {
                failing = steps;
            }
            double forecast = steps * Math.min(MOST_GROWTH, Math.pow(excess, 1 / smoothness));
            double apart = Math.max(1, (PRECISION - 1) * failing);
            steps = (int) Math.ceil(Math.min(Math.max(forecast, failing + apart), passing - apart));
        }
        return passing;
    }

    private AtlasCircuit exact(int steps) {
        AtlasCircuit circuit = new AtlasCircuit(
                task,
                charts,
                shares,
                AtlasCircuit.AtlasSizing.of(charts, new GridResolution(steps, SawtoothSquare.MAX_TEETH)));
        Prices prices = task.realiser().prices();
        task.requireAffordable((double) circuit.patches() * (prices.patch() + prices.roughProduct()));
        task.progress().report("measuring a grid of " + steps, 0);
        return circuit;
    }

    /** The largest error at the sites, in tolerances. */
    private double excess(AtlasCircuit draft, List<Site> sites) {
        double[] errors = WorstPointSearch.errorsAt(task, task.realiser().function(draft.circuit()), sites);
        return IntStream.range(0, errors.length)
                .mapToDouble(
                        output -> errors[output] / task.tolerances().get(output).amount())
                .max()
                .orElseThrow();
    }

    private boolean passes(AtlasCircuit draft) {
        Circuit circuit = draft.circuit();
        return new SampledCheck(task, circuit, task.realiser().function(circuit), draft.landmarks())
                .misses(SampledCheck.SAFE_SHARE)
                .isEmpty();
    }
}
