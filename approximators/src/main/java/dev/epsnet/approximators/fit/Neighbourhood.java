package dev.epsnet.approximators.fit;

import dev.epsnet.manifolds.cloud.Ranks;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The rows of one chart, in a metric's coordinates, and their heights in it. */
public final class Neighbourhood {
    /** More rows than this would barely change a chart's few hundred coefficients. */
    public static final int MAX_ROWS = 20_000;

    final Rows rows;
    final double[] heights;

    /** Keeps a sample of the rows if there are too many. */
    public Neighbourhood(Rows rows, double[] heights) {
        int[] kept = rows.size() <= MAX_ROWS
                ? IntStream.range(0, rows.size()).toArray()
                : Ranks.drawn(MAX_ROWS, rows.size(), new SplittableRandom(0));
        this.rows = rows.at(kept);
        this.heights = Rows.at(heights, kept);
    }
}
