package dev.epsnet.spark.fit;

import com.google.common.base.Suppliers;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.approximators.fit.Centres;
import dev.epsnet.approximators.fit.Metric;
import dev.epsnet.approximators.fit.Rows;
import dev.epsnet.approximators.fit.Table;
import dev.epsnet.spark.io.Parcel;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/** One target's rows, on the executors. */
final class ClusterTable implements Table {
    /** The size of a full sample in the most coordinates that a metric has. */
    private static final int SAMPLE_NUMBERS = SAMPLE_ROWS * 128;

    private final JavaRDD<Lot> lots;
    private final int size;
    private final int width;
    private final Scratch scratch;

    /** Every cover asks for it. */
    private final Supplier<Rows> fullSample = Suppliers.memoize(() -> drawn(SAMPLE_ROWS));

    /** Takes that many rows, each with that many coordinates. */
    ClusterTable(JavaRDD<Lot> lots, int size, int width, Scratch scratch) {
        this.lots = lots;
        this.size = size;
        this.width = width;
        this.scratch = scratch;
    }

    /** The most rows of that width that the driver is given at once. */
    static int largestSample(int width) {
        return Math.max(Metric.SAMPLE_ROWS, Math.min(SAMPLE_ROWS, SAMPLE_NUMBERS / width));
    }

    /** A limit on keys that all but surely lets at least that many of some rows through, and few more. */
    static long limit(int wanted, long rows) {
        return Hashes.limit((wanted + 8 * Math.sqrt(wanted) + 32) / rows);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Rows sample(int most) {
        return most == SAMPLE_ROWS ? fullSample.get() : drawn(most);
    }

    private Rows drawn(int most) {
        int wanted = Math.min(most, largestSample(width));
        long limit = limit(wanted, size);
        return Lot.lowest(
                        lots.map(lot -> lot.upTo(limit).map(rows -> rows.withPoints(rows.points())))
                                .collect(),
                        wanted)
                .rows;
    }

    @Override
    public Table in(Metric metric, Workers workers) {
        Broadcast<Parcel<Metric>> shared = scratch.broadcast(metric);
        JavaRDD<Lot> moved = scratch.keep(lots.map(
                lot -> lot.map(rows -> shared.value().open().apply(rows, Workers.SERIAL))));
        return new ClusterTable(moved, size, metric.rank(), scratch);
    }

    /**
     * Large charts are sent only about twice the rows that they can use. Those include the sample among which the
     * centres were placed, so no chart is left empty.
     */
    @Override
    public Neighbourhoods around(Centres centres, int rowsPerChart, Workers workers) {
        int each = Math.min(rowsPerChart, size);
        long limit = limit(SAMPLE_ROWS, each);
        long numbers = 2L * width * centres.size() * Math.min(each, SAMPLE_ROWS);
        return new ChartShuffle(
                lots.map(lot -> lot.upTo(limit)), scratch.broadcast(centres), centres.size(), scratch.tasks(numbers));
    }

    @Override
    public void release() {
        lots.unpersist(false);
    }
}
