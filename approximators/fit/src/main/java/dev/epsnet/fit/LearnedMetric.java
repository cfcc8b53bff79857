package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * The coordinates in which distance is measured: principal components, stretched where the target changes. It comes
 * with a pilot, a quickly fitted cover whose gradients show the next stretch.
 */
public final class LearnedMetric implements Serializable {
    private static final long serialVersionUID = 1;

    /** A metric is learned from at most this many rows. */
    public static final int SAMPLE_ROWS = 12_000;

    /** With at most this many coordinates, charts are cheap, so larger and more of them are tried. */
    static final int FEW_COORDINATES = 30;

    private static final int FEW_ROWS = 2000;
    private static final int PILOT_PRODUCTS = 80;

    /** No direction shrinks below a floor. For a gentle stretch it is higher where there are few rows to each coordinate. */
    private static final double LOWEST_FLOOR = 0.01;

    private static final double HIGHEST_FLOOR = 0.15;
    private static final double FLOOR_PER_COORDINATE = 2;

    /** Gradients are cut to the length that this fraction of them has, so that a few wild ones decide nothing. */
    private static final double TRUSTED_GRADIENTS = 0.95;

    private static final int GAUGED_ROWS = 500;
    private static final int ROWS_PER_BLOCK = 8192;

    /** The components and then the stretch. */
    final InputProjection projection;

    final InputProjection components;
    private final double[][] stretch;
    private final ChartCover pilot;
    private final double longestSlope;
    private final long seed;

    private LearnedMetric(
            LabelledRows sample,
            InputProjection components,
            double[][] stretch,
            RidgePenalty start,
            long seed,
            Workers workers) {
        this.components = components;
        this.stretch = stretch;
        this.projection = components.then(stretch);
        this.seed = seed;
        double[][] points = projection.of(sample.points());
        this.pilot = ChartCover.fit(
                sample.withPoints(points), pilotShape(sample.size(), projection.rank()), start, seed, workers);
        this.longestSlope = longestTrusted(
                pilot.gradients(Matrices.at(points, OrderStatistics.spread(GAUGED_ROWS, points.length)), workers));
    }

    /** Few rows are cheap to cover twice as thickly, and their gradients need it. More rows support more terms. */
    private static CoverSettings pilotShape(int rows, int rank) {
        return new CoverSettings(
                Math.max(30, Math.min(200, rows / 7)),
                CoverSettings.USUAL_OVERLAP * (rows < FEW_ROWS ? 2 : 1),
                PILOT_PRODUCTS * (rank <= FEW_COORDINATES && rows >= FEW_ROWS ? 2 : 1),
                false,
                false);
    }

    /** The metric of the components as they are. */
    static LearnedMetric plain(LabelledRows sample, InputProjection components, long seed, Workers workers) {
        return new LearnedMetric(
                sample, components, Matrices.identity(components.rank()), RidgePenalty.USUAL, seed, workers);
    }

    /**
     * The principal components stretched anew, along the gradients that this metric's pilot finds.
     *
     * @param power how strongly: 1 measures distance by the typical change in the target
     */
    LearnedMetric sharpened(LabelledRows sample, double power, Workers workers) {
        double[][] plain = components.of(sample.points());
        double[][] gradients = Matrices.product(
                pilot.gradients(Matrices.product(plain, stretch), workers), Matrices.transposed(stretch));
        shorten(gradients, longestTrusted(gradients));
        double doubt = Math.min(HIGHEST_FLOOR, FLOOR_PER_COORDINATE * stretch.length / sample.size());
        double floor = power < 1 ? Math.max(LOWEST_FLOOR, doubt) : LOWEST_FLOOR;
        double[][] next = new GradientStretch(gradients, power, floor).of(Matrices.identity(stretch.length));
        double[][] turn = InputProjection.axes(Matrices.product(plain, next), stretch.length);
        return new LearnedMetric(
                sample, components, Matrices.product(next, turn), pilot.plan().penalty(), seed, workers);
    }

    /** The number of coordinates. */
    public int rank() {
        return projection.rank();
    }

    /** The rows in these coordinates, each with the pilot's gradient. Each result depends on its own row alone. */
    public LabelledRows apply(LabelledRows rows, Workers workers) {
        List<int[]> blocks = IntStream.iterate(0, first -> first < rows.size(), first -> first + ROWS_PER_BLOCK)
                .mapToObj(first -> IntStream.range(first, Math.min(rows.size(), first + ROWS_PER_BLOCK))
                        .toArray())
                .toList();
        return LabelledRows.joined(workers.map(blocks, places -> {
            LabelledRows block = rows.at(places);
            double[][] points = projection.of(block.points());
            double[][] slopes = pilot.gradients(points, workers);
            shorten(slopes, longestSlope);
            return new LabelledRows(points, block.values(), block.groups(), slopes);
        }));
    }

    /** The pilot's value at each point, which is given by its inputs. */
    double[] pilotValues(double[][] points, Workers workers) {
        return pilot.values(projection.of(points), workers);
    }

    private static double longestTrusted(double[][] gradients) {
        return OrderStatistics.quantile(
                Arrays.stream(gradients).mapToDouble(MathArrays::safeNorm).toArray(), TRUSTED_GRADIENTS);
    }

    private static void shorten(double[][] gradients, double longest) {
        for (double[] gradient : gradients) {
            double length = Math.sqrt(Vectors.dot(gradient, gradient));
            MathArrays.scaleInPlace(length > longest ? longest / length : 1, gradient);
        }
    }
}
