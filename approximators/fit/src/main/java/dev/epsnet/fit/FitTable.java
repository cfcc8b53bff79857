package dev.epsnet.fit;

import dev.epsnet.api.spi.Workers;

/** Rows to fit, which may lie on other machines. This is all that a fit asks of them, and every answer is bounded. */
public interface FitTable {
    /** The centres of a cover are placed among at most this many rows. */
    int SAMPLE_ROWS = 40_000;

    int size();

    /** Up to that many rows, drawn at random. A remote table may give fewer, to bound their size, and no slopes. */
    LabelledRows sample(int most);

    /** The rows as {@link LearnedMetric#apply} leaves them. */
    FitTable in(LearnedMetric metric, Workers workers);

    /**
     * Sorts the rows into the charts of centres that were placed among a sample of them.
     *
     * @param rowsPerChart about how many rows each chart holds
     */
    CoverNeighbourhoods around(ChartCentres centres, int rowsPerChart, Workers workers);

    /** Says that the table will not be used again. */
    default void release() {}

    /** The rows of each chart of a cover. */
    interface CoverNeighbourhoods extends AutoCloseable {
        /** Those of the charts from the first number to before the second. */
        ChartValues<ChartNeighbourhood> between(int from, int to);

        @Override
        default void close() {}
    }
}
