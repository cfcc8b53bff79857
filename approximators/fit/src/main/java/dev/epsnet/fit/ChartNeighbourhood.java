package dev.epsnet.fit;

import dev.epsnet.manifolds.linalg.OrderStatistics;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The rows of one chart, in a metric's coordinates, and their heights: 1 at its middle, falling to 0 at its edge. */
public final class ChartNeighbourhood {
    /** More rows than this would barely change a chart's few hundred coefficients. */
    public static final int MAX_ROWS = 20_000;

    final LabelledRows rows;
    final double[] heights;

    /** Keeps a sample of the rows if there are too many. */
    public ChartNeighbourhood(LabelledRows rows, double[] heights) {
        int[] kept = rows.size() <= MAX_ROWS
                ? IntStream.range(0, rows.size()).toArray()
                : OrderStatistics.drawn(MAX_ROWS, rows.size(), new SplittableRandom(0));
        this.rows = rows.at(kept);
        this.heights = Vectors.at(heights, kept);
    }
}
