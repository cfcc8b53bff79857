package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.constructions.compact.localfit.Subsampling;
import dev.epsnet.manifolds.cloud.KMeans;
import dev.epsnet.manifolds.cloud.SquaredDistances;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/**
 * A division of points by their nearest centre. Each centre has a score that is affine in the point and highest for
 * the nearest, in units of the typical gap between the best two.
 */
record VoronoiScores(List<Affine> scores) {

    /**
     * A part is fitted out to this gap, which keeps the edge of the fit, where errors peak, away from where it is used.
     * Round: it matters about as much as the seed.
     */
    private static final double OVERLAP = 0.1;

    /** A part is open only for a small share of its overlap, well inside its fit. */
    static final double MARGIN = OVERLAP / 20;

    /** For k-means. Round: it matters about as much as the seed. */
    private static final int POINTS_PER_CENTRE = 60;

    /** Fewer centres get the points of this many. Round: it matters about as much as the seed. */
    private static final int LEAST_CENTRES = 10;

    /** Up to that many parts; or nothing if the points are all one. */
    static Optional<VoronoiScores> of(List<double[]> allPoints, int parts) {
        List<double[]> points = Subsampling.thinned(allPoints, POINTS_PER_CENTRE * Math.max(LEAST_CENTRES, parts));
        double[] mean = Vectors.mean(points);
        List<Affine> scores = KMeans.even(points, parts).stream()
                .map(centre -> SquaredDistances.score(centre, mean))
                .toList();
        if (scores.size() < 2) {
            return Optional.empty();
        }
        double[] gaps =
                points.stream().mapToDouble(point -> leadOfBest(scores, point)).toArray();
        double typical = OrderStatistics.quantile(gaps, 0.5);
        // The scores are divided by the gap, and their products must not overflow.
        return typical > 1e-150
                ? Optional.of(new VoronoiScores(
                        scores.stream().map(score -> score.times(1 / typical)).toList()))
                : Optional.empty();
    }

    private static double leadOfBest(List<Affine> scores, double[] point) {
        double[] negated =
                scores.stream().mapToDouble(score -> -score.at(point)).toArray();
        int[] best = OrderStatistics.lowest(negated, 2);
        return negated[best[1]] - negated[best[0]];
    }

    /** Gives, for each part, the samples that it must fit. */
    IntFunction<RegionSamples> divide(RegionSamples samples) {
        List<double[]> points = samples.features();
        ToDoubleFunction<double[]> highest = highestScore(points.get(0).length);
        double[] best = points.stream().mapToDouble(highest).toArray();
        return part -> {
            Affine score = scores.get(part).plus(OVERLAP);
            double[] excesses = new double[best.length];
            Arrays.setAll(excesses, i -> best[i] - score.at(points.get(i)));
            return samples.where(point -> highest.applyAsDouble(point) <= score.at(point), excesses);
        };
    }

    /** Fits test every sample against every score, so the scores are laid out by feature for a loop that vectorises. */
    private ToDoubleFunction<double[]> highestScore(int features) {
        double[] biases = scores.stream().mapToDouble(Affine::bias).toArray();
        double[][] weights = new double[features][biases.length];
        for (int part = 0; part < biases.length; part++) {
            for (int term = 0; term < scores.get(part).size(); term++) {
                weights[scores.get(part).wire(term)][part] = scores.get(part).weight(term);
            }
        }
        return point -> {
            double[] values = biases.clone();
            Matrices.addCombination(values, point, weights, 0, features, 0, values.length);
            double best = values[0];
            for (double value : values) {
                best = value > best ? value : best;
            }
            return best;
        };
    }
}
