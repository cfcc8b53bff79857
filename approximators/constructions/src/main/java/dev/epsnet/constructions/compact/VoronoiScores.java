package dev.epsnet.constructions.compact;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.constructions.compact.localfit.Subsampling;
import dev.epsnet.manifolds.cloud.CentrePlacement;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.hipparchus.util.MathArrays;

/**
 * A division of points by their nearest centre. Each centre has a score that is affine in the point and highest for
 * the nearest, in units of the typical gap between the best two.
 */
record VoronoiScores(List<Affine> scores) {
    /** A part is fitted out to this gap, which keeps the edge of the fit, where errors peak, away from where it is used. */
    private static final double OVERLAP = 0.1;

    static final double MARGIN = OVERLAP / 20;

    private static final int POINTS_PER_CENTRE = 60;

    /** Up to that many parts; or nothing if the points are all one. */
    static Optional<VoronoiScores> of(List<double[]> allPoints, int parts) {
        List<double[]> points = Subsampling.thinned(allPoints, POINTS_PER_CENTRE * Math.max(10, parts));
        double[] mean = Vectors.mean(points);
        List<Affine> scores = CentrePlacement.of(points, parts).stream()
                .map(centre -> MathArrays.ebeSubtract(centre, mean))
                .map(offset -> Affine.dense(offset, -Vectors.dot(offset, mean) - Vectors.dot(offset, offset) / 2))
                .toList();
        if (scores.size() < 2) {
            return Optional.empty();
        }
        double[] gaps = points.stream()
                .mapToDouble(point -> leadOfBest(scores, point))
                .sorted()
                .toArray();
        double typical = gaps[gaps.length / 2];
        return typical > 1e-150
                ? Optional.of(new VoronoiScores(
                        scores.stream().map(score -> score.times(1 / typical)).toList()))
                : Optional.empty();
    }

    private static double leadOfBest(List<Affine> scores, double[] point) {
        double best = Double.NEGATIVE_INFINITY;
        double second = best;
        for (Affine score : scores) {
            double value = score.at(point);
            second = Math.max(second, Math.min(best, value));
            best = Math.max(best, value);
        }
        return best - second;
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
            for (int feature = 0; feature < features; feature++) {
                Vectors.addTo(values, point[feature], weights[feature]);
            }
            double best = values[0];
            for (double value : values) {
                best = value > best ? value : best;
            }
            return best;
        };
    }
}
