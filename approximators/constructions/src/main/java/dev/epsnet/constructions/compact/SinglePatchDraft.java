package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Construction.Draft;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.FeatureFrame;
import dev.epsnet.constructions.compact.localfit.GreedyLeastSquares;
import dev.epsnet.constructions.compact.localfit.PrincipalChart;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One polynomial for the whole of a curved manifold, with no gate.
 *
 * @param samples the samples at which the series hold
 */
record SinglePatchDraft(
        PatchAttempt attempt,
        RegionSamples samples,
        List<Affine> chart,
        List<ChebyshevSeries> series,
        PolynomialCircuit polynomial)
        implements Draft {

    /** Then patches take over. Round: varying it changed no size. */
    private static final int MAX_REFINEMENTS = 4;

    /** More than the search used, to confirm its fit. Round: varying it moved sizes by up to 2%. */
    private static final int POINTS_PER_TERM = 14;

    /** Likewise. Round: varying it moved sizes by up to 6%. */
    private static final int LEAST_POINTS = 1_500;

    /** Of adding samples where the fit is worst. Round: varying it changed no size. */
    private static final int ROUNDS = 3;

    /** More samples may call for a third more terms, and these few. Round: varying it changed no size. */
    private static final int SPARE_TERMS = 30;

    /**
     * Rounding needs a tolerance of about this much of the coefficients' sum. Small patches round less. Round: varying
     * it changed no size.
     */
    private static final double FINEST = 1e-11;

    /**
     * The draft, if a polynomial of moderate size is found.
     *
     * @param atlas takes over if that polynomial cannot be certified
     */
    static Optional<SinglePatchDraft> of(Task task, FeatureFrame frame, Supplier<Draft> atlas) {
        List<FeatureFrame> frames = VariableProposals.propose(new ManifoldDomain(task.manifold()), frame).stream()
                .map(maps ->
                        new FeatureFrame(maps, Collections.nCopies(maps.size(), Interval.ALL), frame.coordinateSizes()))
                .toList();
        return SparsePolynomialFit.search(task, frames)
                .flatMap(fit -> new PatchAttempt(fit, List.of(), 0, atlas).confirmed());
    }

    @Override
    public Circuit circuit() {
        CircuitBuilder builder = new CircuitBuilder(attempt.inputs());
        List<Affine> features = samples.frame().ofInputs(attempt.task().manifold());
        List<Affine> variables = chart.stream().map(map -> map.after(features)).toList();
        return builder.build(builder.inline(polynomial.circuit(), variables));
    }

    @Override
    public Optional<Draft> refined(List<Site> misses) {
        RegionSamples missed =
                samples.thinned(0).with(misses.stream().map(samples::point).toList());
        // If the series is good at the misses, rounding caused them, and patches round less.
        if (PrincipalChart.holds(chart, missed.features())
                && missed.checks(chart, attempt.task().tolerances()).excess(series)
                        <= PolynomialCircuit.USABLE_EXCESS) {
            return Optional.of(attempt.atlas().get());
        }
        PatchAttempt next = attempt.next(misses);
        Optional<Draft> refitted =
                next.refinements() <= MAX_REFINEMENTS ? next.confirmed().map(Draft.class::cast) : Optional.empty();
        return refitted.or(() -> next.atlas().get().refined(next.misses()));
    }

    /** One polynomial rounds as much as it grows in the box around the manifold. Patches round less. */
    @Override
    public Optional<Draft> fallback() {
        return Optional.of(attempt.atlas().get());
    }

    /** What a patch is made from. The misses are sites where earlier attempts failed. */
    record PatchAttempt(SparsePolynomialFit fit, List<Site> misses, int refinements, Supplier<Draft> atlas) {
        PatchAttempt next(List<Site> more) {
            return new PatchAttempt(
                    fit, Stream.concat(misses.stream(), more.stream()).toList(), refinements + 1, atlas);
        }

        Task task() {
            return fit.task().tightened(Math.pow(CheckPoints.TIGHTENING, refinements));
        }

        int inputs() {
            return fit.task().manifold().inputs().size();
        }

        /** The patch, if a few more terms make the fit hold on many more samples, placed most densely where it is worst. */
        Optional<SinglePatchDraft> confirmed() {
            Task task = task();
            SplittableRandom random = new SplittableRandom(task.seed());
            List<Long> terms = fit.result().terms();
            int count = Math.max(LEAST_POINTS, POINTS_PER_TERM * terms.size());
            int capacity = 4 * terms.size() / 3 + SPARE_TERMS;
            RegionSamples samples = RegionSamples.whole(task, fit.frame(), count);
            List<RegionSamples.RegionPoint> missed =
                    misses.stream().map(samples::point).toList();
            samples = samples.with(missed)
                    .denserAround(missed, missed.isEmpty() ? 0 : (int) (RegionSamples.WORST * count), random);
            for (int round = 0; round < ROUNDS; round++) {
                List<Affine> chart = SparsePolynomialFit.chart(task, samples);
                CheckPoints checks = samples.checks(chart, task.tolerances());
                if (!leavesRoomForRounding(chart, fit.result().series(), checks)) {
                    break;
                }
                GreedyLeastSquares.GreedyResult result =
                        new GreedyLeastSquares(checks, capacity, task.realiser().prices()).run(terms, chosen -> false);
                if (!(result.excess() <= 1) || !leavesRoomForRounding(chart, result.series(), checks)) {
                    break;
                }
                samples = samples.denserAtWorst(checks, result.series(), count, random);
                Optional<PolynomialCircuit> polynomial = PrincipalChart.holds(chart, samples.features())
                        ? PolynomialCircuit.of(
                                result.series(),
                                samples.checks(chart, task.tolerances()),
                                task.realiser().prices())
                        : Optional.empty();
                if (polynomial.isPresent()) {
                    return Optional.of(new SinglePatchDraft(this, samples, chart, result.series(), polynomial.get()));
                }
                terms = result.terms();
            }
            return Optional.empty();
        }

        private boolean leavesRoomForRounding(List<Affine> chart, List<ChebyshevSeries> series, CheckPoints checks) {
            return chart.stream()
                            .allMatch(map -> fit.frame().rounding(map, inputs()) < PolynomialCircuit.INPUT_ROUNDING)
                    && IntStream.range(0, series.size())
                            .allMatch(output -> FINEST * series.get(output).norm() <= checks.tolerance(output));
        }
    }
}
