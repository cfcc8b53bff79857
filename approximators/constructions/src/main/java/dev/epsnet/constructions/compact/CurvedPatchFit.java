package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.spi.Task;
import dev.epsnet.constructions.compact.localfit.ChebyshevLeastSquares;
import dev.epsnet.constructions.compact.localfit.PrincipalChart;
import dev.epsnet.constructions.compact.synthesis.CheckPoints;
import dev.epsnet.constructions.compact.synthesis.PolynomialCircuit;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.proof.chebyshev.ChebyshevSeries;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.DoubleStream;

/**
 * Fits one patch of a curved manifold. Least squares leaves its largest errors in the corners of the part, so each round
 * adds samples around the worst ones: that both finds the true peaks and weights the next fit against them.
 */
final class CurvedPatchFit {

    /** Of adding samples where the fit is worst. Round: varying it moved sizes by up to 14%. */
    private static final int ROUNDS = 2;

    /** In which corners are sought. Round: varying it moved sizes by up to 10%. */
    private static final int DIRECTIONS_PER_ORTHANT = 8;

    /** The samples added by a corner in a round. Round: varying it moved sizes by up to 15%. */
    private static final int PER_CORNER = 10;

    /** With none, builds took two thirds longer. From 2 to 6, sizes moved by up to 3%. */
    private static final int CORNER_ROUNDS = 3;

    private CurvedPatchFit() {}

    /** The patch, unless the degree that it needs is too high. */
    static Optional<ManifoldRegion.FittedPatch> patch(
            Task task,
            RegionSamples seeds,
            List<RegionSamples.RegionPoint> misses,
            PatchCostForecast forecast,
            SplittableRandom random) {
        int degree = (int) Math.min(forecast.maxDegree(), Math.ceil(forecast.degree()));
        int count = CheckPoints.countFor(ChebyshevLeastSquares.size(forecast.dimension(), degree + 1));
        RegionSamples samples = seeds.sampledToFit(count, random).with(misses);
        List<Affine> rough = PrincipalChart.of(samples.features(), forecast.dimension());
        for (int round = 0; round < CORNER_ROUNDS; round++) {
            List<RegionSamples.RegionPoint> corners = corners(samples, rough, random);
            samples = samples.denserAround(corners, PER_CORNER * corners.size(), random);
        }
        List<Affine> chart = PrincipalChart.refitted(rough, samples.features());
        CheckPoints checks = samples.checks(chart, task.tolerances());
        for (int rounds = ROUNDS; ; rounds = ROUNDS - 1) {
            List<ChebyshevSeries> series = new ChebyshevLeastSquares(checks, degree).first();
            for (int round = 0; round < rounds; round++) {
                samples = samples.denserAtWorst(checks, series, count, random);
                boolean outgrown = !PrincipalChart.holds(chart, samples.features());
                chart = outgrown ? PrincipalChart.refitted(chart, samples.features()) : chart;
                checks = samples.checks(chart, task.tolerances());
                ChebyshevLeastSquares squares = new ChebyshevLeastSquares(checks, degree);
                series = outgrown ? squares.first() : squares.after(series);
            }
            double excess = checks.excess(series);
            Optional<PolynomialCircuit> polynomial = excess <= PolynomialCircuit.USABLE_EXCESS
                    ? PolynomialCircuit.of(series, checks, task.realiser().prices())
                    : Optional.empty();
            if (polynomial.isPresent()) {
                return Optional.of(new ManifoldRegion.FittedPatch(chart, polynomial.get()));
            }
            degree += (int)
                    Math.ceil(Math.min(forecast.maxDegree(), Math.max(1, Math.log(excess) / forecast.fallPerDegree())));
            if (degree > forecast.maxDegree() || Double.isNaN(excess)) {
                return Optional.empty();
            }
        }
    }

    /** The outermost samples along the axes and in random directions. A fit passes right through them, so their errors tell nothing. */
    private static List<RegionSamples.RegionPoint> corners(
            RegionSamples samples, List<Affine> chart, SplittableRandom random) {
        List<double[]> features = samples.features();
        Set<Integer> outermost = new TreeSet<>();
        for (int trial = 0; trial < DIRECTIONS_PER_ORTHANT << chart.size(); trial++) {
            Affine direction = trial < 2 * chart.size()
                    ? chart.get(trial / 2).times(trial % 2 == 0 ? 1 : -1)
                    : Affine.dense(
                                    DoubleStream.generate(random::nextGaussian)
                                            .limit(chart.size())
                                            .toArray(),
                                    0)
                            .after(chart);
            double[] behind =
                    features.stream().mapToDouble(point -> -direction.at(point)).toArray();
            outermost.add(OrderStatistics.lowest(behind, 1)[0]);
        }
        return outermost.stream().map(samples.points()::get).toList();
    }
}
