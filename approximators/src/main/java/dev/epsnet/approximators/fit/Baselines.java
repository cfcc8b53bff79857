package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.Distances;
import dev.epsnet.manifolds.cloud.Ranks;
import dev.epsnet.manifolds.cloud.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.hipparchus.util.MathArrays;

/** The held-out errors of simple methods, which show whether the fit was worth making. */
final class Baselines {
    private static final int MAX_NEIGHBOURS = 32;
    private static final int RANK = 128;

    final double linear;
    final double neighbours;
    final double constant;

    /** Both methods work on the leading principal components of the standardised columns. */
    Baselines(List<Fold> folds, Workers workers) {
        double[] squares = new double[2 + MAX_NEIGHBOURS];
        workers.map(folds, fold -> squaredErrors(fold, workers)).forEach(each -> Vectors.addTo(squares, 1, each));
        int rows = folds.stream().mapToInt(fold -> fold.held().size()).sum();
        constant = Math.sqrt(squares[0] / rows);
        linear = Math.sqrt(squares[1] / rows);
        neighbours = Math.sqrt(Arrays.stream(squares).skip(2).min().orElseThrow() / rows);
    }

    /** Summed over the held-out rows: of the mean, of ridge regression, and of each number of neighbours. */
    private static double[] squaredErrors(Fold fold, Workers workers) {
        Rows sample = fold.training().sample(Metric.SAMPLE_ROWS);
        Projection projection = Projection.principal(sample, Scaling.EACH, RANK);
        Rows training = fold.training().withPoints(projection.of(fold.training().points));
        Rows held = fold.held().withPoints(projection.of(fold.held().points));
        double[] mean = new double[held.size()];
        Arrays.fill(mean, Arrays.stream(training.values).average().orElseThrow());
        double[] linear = Cover.fit(training.sample(Neighbourhood.MAX_ROWS), Shape.LINEAR, Penalty.USUAL, 0, workers)
                .values(held.points, workers);
        return Stream.concat(Stream.of(mean, linear), Arrays.stream(byNeighbours(training, held.points, workers)))
                .mapToDouble(guesses -> Vectors.squaredDistance(guesses, held.values))
                .toArray();
    }

    /** For each number of neighbours, their mean at each point, weighted by nearness. */
    private static double[][] byNeighbours(Rows training, double[][] points, Workers workers) {
        double[][] guesses = new double[MAX_NEIGHBOURS][points.length];
        new Distances(training.points).from(points, workers, (point, distances) -> {
            int[] nearest = Ranks.lowest(distances, MAX_NEIGHBOURS);
            double sum = 0;
            double total = 0;
            for (int count = 0; count < MAX_NEIGHBOURS; count++) {
                if (count < nearest.length) {
                    double weight = 1 / (1e-9 + MathArrays.distance(points[point], training.points[nearest[count]]));
                    sum += weight * training.values[nearest[count]];
                    total += weight;
                }
                guesses[count][point] = sum / total;
            }
        });
        return guesses;
    }
}
