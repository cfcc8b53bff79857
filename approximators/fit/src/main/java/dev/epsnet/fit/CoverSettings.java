package dev.epsnet.fit;

import java.io.Serializable;

/**
 * The settings of one cover.
 *
 * @param rows about how many rows each chart holds
 * @param overlap about how many charts hold each row
 * @param products the most terms of degree two and up in a chart
 * @param followsSlopes whether each chart stretches the metric further, along its own gradients
 * @param tunesEach whether each chart may leave the cover's penalty for its own
 */
record CoverSettings(int rows, double overlap, int products, boolean followsSlopes, boolean tunesEach)
        implements Serializable {
    static final double USUAL_OVERLAP = 4;

    /** One chart with no products: ridge regression. */
    static final CoverSettings LINEAR = new CoverSettings(Integer.MAX_VALUE, 1, 0, false, false);

    /** How many charts cover that many rows. */
    int charts(long allRows) {
        return rows >= allRows ? 1 : (int) Math.min(allRows, Math.max(2, Math.round(overlap * allRows / rows)));
    }

    /** The shape with at most that many charts. Overlap is given up first, and then the charts grow. */
    CoverSettings withAtMost(long charts, int allRows) {
        if (charts(allRows) <= charts) {
            return this;
        }
        double less = Math.max(Math.min(overlap, USUAL_OVERLAP - 1), (double) charts * rows / allRows);
        int grown = charts <= less ? Integer.MAX_VALUE : Math.max(rows, (int) Math.ceil(less * allRows / charts));
        return new CoverSettings(grown, less, products, followsSlopes, tunesEach);
    }

    CoverSettings withProducts(int count) {
        return new CoverSettings(rows, overlap, count, followsSlopes, tunesEach);
    }
}
