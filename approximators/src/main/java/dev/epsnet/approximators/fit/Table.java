package dev.epsnet.approximators.fit;

import dev.epsnet.api.spi.Workers;

/** Rows to fit, which may lie on other machines. This is all that a fit asks of them, and every answer is bounded. */
public interface Table {
    /** The centres of a cover are placed among at most this many rows. */
    int SAMPLE_ROWS = 40_000;

    int size();

    /** Up to that many rows, drawn at random. A remote table may give fewer, to bound their size, and no slopes. */
    Rows sample(int most);

    /** The rows as {@link Metric#apply} leaves them. */
    Table in(Metric metric, Workers workers);

    /**
     * Sorts the rows into the charts of centres that were placed among a sample of them.
     *
     * @param rowsPerChart about how many rows each chart holds
     */
    Neighbourhoods around(Centres centres, int rowsPerChart, Workers workers);

    /** Says that the table will not be used again. */
    default void release() {}

    /** The rows of each chart of a cover. */
    interface Neighbourhoods extends AutoCloseable {
        /** Those of the charts from the first number to before the second. */
        Spread<Neighbourhood> between(int from, int to);

        @Override
        default void close() {}
    }
}
