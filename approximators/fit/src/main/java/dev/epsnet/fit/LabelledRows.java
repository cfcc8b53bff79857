package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;
import dev.epsnet.manifolds.cloud.OverlappingCells;
import dev.epsnet.manifolds.linalg.OrderStatistics;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Points, each with a value and a group. Rows of one group are held out together. The arrays are shared, not copied. */
public final class LabelledRows implements FitTable, Serializable {
    private static final long serialVersionUID = 1;

    final double[][] points;
    final double[] values;
    final int[] groups;

    /** A rough gradient at each point, which is empty until a {@link LearnedMetric} supplies it. */
    final double[][] slopes;

    public LabelledRows(double[][] points, double[] values, int[] groups) {
        this(
                points,
                values,
                groups,
                Collections.nCopies(points.length, new double[0]).toArray(double[][]::new));
    }

    LabelledRows(double[][] points, double[] values, int[] groups, double[][] slopes) {
        this.points = points;
        this.values = values;
        this.groups = groups;
        this.slopes = slopes;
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

    public double[][] points() {
        return points;
    }

    /** The rows at those places. */
    public LabelledRows at(int[] places) {
        return new LabelledRows(
                at(points, places),
                at(values, places),
                Arrays.stream(places).map(place -> groups[place]).toArray(),
                at(slopes, places));
    }

    /** Up to that many rows, in their order. They are drawn at random, since a stride could beat against a grid. */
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
        OverlappingCells.CellMembers members = centres.members(points, workers);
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

    static double[][] at(double[][] points, int[] places) {
        double[][] chosen = new double[places.length][];
        Arrays.setAll(chosen, i -> points[places[i]]);
        return chosen;
    }

    static double[] at(double[] values, int[] places) {
        double[] chosen = new double[places.length];
        Arrays.setAll(chosen, i -> values[places[i]]);
        return chosen;
    }
}
