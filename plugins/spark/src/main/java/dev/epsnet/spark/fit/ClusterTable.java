package dev.epsnet.spark.fit;

import com.google.common.base.Suppliers;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.fit.ChartCentres;
import dev.epsnet.fit.FitTable;
import dev.epsnet.fit.LabelledRows;
import dev.epsnet.fit.LearnedMetric;
import dev.epsnet.spark.io.SerializedValue;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/** One target's rows, on the executors. */
final class ClusterTable implements FitTable {
    /** The size of a full sample in the most coordinates that a metric has. */
    private static final int SAMPLE_NUMBERS = SAMPLE_ROWS * 128;

    private final JavaRDD<RowSample> samples;
    private final int size;
    private final int width;
    private final ClusterResources resources;

    /** Every cover asks for it. */
    private final Supplier<LabelledRows> fullSample = Suppliers.memoize(() -> drawn(SAMPLE_ROWS));

    /** Takes that many rows, each with that many coordinates. */
    ClusterTable(JavaRDD<RowSample> samples, int size, int width, ClusterResources resources) {
        this.samples = samples;
        this.size = size;
        this.width = width;
        this.resources = resources;
    }

    /** The most rows of that width that the driver is given at once. */
    static int largestSample(int width) {
        return Math.max(LearnedMetric.SAMPLE_ROWS, Math.min(SAMPLE_ROWS, SAMPLE_NUMBERS / width));
    }

    /** A limit on keys that all but surely lets at least that many of some rows through, and few more. */
    static long limit(int wanted, long rows) {
        return RowHashes.limit((wanted + 8 * Math.sqrt(wanted) + 32) / rows);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public LabelledRows sample(int most) {
        return most == SAMPLE_ROWS ? fullSample.get() : drawn(most);
    }

    private LabelledRows drawn(int most) {
        int wanted = Math.min(most, largestSample(width));
        long limit = limit(wanted, size);
        return RowSample.lowest(
                        samples.map(sample -> sample.upTo(limit).map(rows -> rows.withPoints(rows.points())))
                                .collect(),
                        wanted)
                .rows();
    }

    @Override
    public FitTable in(LearnedMetric metric, Workers workers) {
        Broadcast<SerializedValue<LearnedMetric>> shared = resources.broadcast(metric);
        JavaRDD<RowSample> moved = resources.keep(samples.map(
                sample -> sample.map(rows -> shared.value().open().apply(rows, Workers.SERIAL))));
        return new ClusterTable(moved, size, metric.rank(), resources);
    }

    /**
     * Large charts are sent only about twice the rows that they can use. Those include the sample among which the
     * centres were placed, so no chart is left empty.
     */
    @Override
    public CoverNeighbourhoods around(ChartCentres centres, int rowsPerChart, Workers workers) {
        int each = Math.min(rowsPerChart, size);
        long limit = limit(SAMPLE_ROWS, each);
        long numbers = 2L * width * centres.size() * Math.min(each, SAMPLE_ROWS);
        return new ChartShuffle(
                samples.map(sample -> sample.upTo(limit)),
                resources.broadcast(centres),
                centres.size(),
                resources.tasks(numbers));
    }

    @Override
    public void release() {
        samples.unpersist(false);
    }
}
