package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.OverlappingCells;
import dev.epsnet.manifolds.linalg.Matrices;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Points, each with a value and a group. Rows of one group are held out together. The arrays are shared, not copied.
 *
 * @param slopes a rough gradient at each point, which is empty until a {@link LearnedMetric} supplies it
 */
public record LabelledRows(double[][] points, double[] values, int[] groups, double[][] slopes)
        implements FitTable, Serializable {
    public LabelledRows(double[][] points, double[] values, int[] groups) {
        this(
                points,
                values,
                groups,
                Collections.nCopies(points.length, new double[0]).toArray(double[][]::new));
    }

    /** The rows of all the parts, in order. */
    public static LabelledRows joined(List<LabelledRows> parts) {
        return new LabelledRows(
                parts.stream().flatMap(part -> Arrays.stream(part.points)).toArray(double[][]::new),
                parts.stream()
                        .flatMapToDouble(part -> Arrays.stream(part.values))
                        .toArray(),
                parts.stream().flatMapToInt(part -> Arrays.stream(part.groups)).toArray(),
                parts.stream().flatMap(part -> Arrays.stream(part.slopes)).toArray(double[][]::new));
    }

    @Override
    public int size() {
        return points.length;
    }

    /** The rows at those places. */
    public LabelledRows at(int[] places) {
        return new LabelledRows(
                Matrices.at(points, places),
                Vectors.at(values, places),
                Arrays.stream(places).map(place -> groups[place]).toArray(),
                Matrices.at(slopes, places));
    }

    /** Up to that many rows, in their order. They are picked at random, since every n-th row of a grid may lie on one line. */
    @Override
    public LabelledRows sample(int most) {
        if (size() <= most) {
            return this;
        }
        int[] places = OrderStatistics.drawn(most, size(), new SplittableRandom(size()));
        Arrays.sort(places);
        return at(places);
    }

    @Override
    public LabelledRows in(LearnedMetric metric, Workers workers) {
        return metric.apply(this, workers);
    }

    @Override
    public CoverNeighbourhoods around(ChartCentres centres, int rowsPerChart, Workers workers) {
        OverlappingCells members = centres.members(points, workers);
        return (from, to) -> new LocalChartValues<>(
                to - from,
                place -> new ChartNeighbourhood(at(members.points(from + place)), members.heights(from + place)),
                workers);
    }

    /** How many groups are among those of some rows. */
    static int distinct(int[] groups) {
        return (int) Arrays.stream(groups).distinct().count();
    }

    /** The same rows with other points, and no slopes. */
    public LabelledRows withPoints(double[][] moved) {
        return new LabelledRows(moved, values, groups);
    }
}
