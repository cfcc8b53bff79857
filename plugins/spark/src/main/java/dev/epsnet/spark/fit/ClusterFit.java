package dev.epsnet.spark.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.fit.ChartNeighbourhood;
import dev.epsnet.fit.FitSource;
import dev.epsnet.fit.LearnedMetric;
import dev.epsnet.fit.LocalFitSource;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.fit.ModelFitter;
import dev.epsnet.spark.rows.RowOutcome;
import dev.epsnet.spark.rows.TrainingTable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Fits a table that lies on a cluster. The model depends on which rows it holds and on the options, and on no more. */
public final class ClusterFit {
    /** This many rows fill every chart of the largest cover. Of a larger table about this many are drawn. */
    static final long MOST_ROWS = 50_000_000;

    /** The driver would hold this many rows anyway, to learn the metric, so a table no larger is fitted there. */
    private static final int DRIVER_ROWS = LearnedMetric.SAMPLE_ROWS;

    /** Finding the metric takes about this many copies of its sample. */
    private static final int SAMPLE_COPIES = 4;

    private static final String RECORD = "spark";
    private static final String SKIPPED = "RowsSkipped";

    private final RowHashes hashes;
    private final ClusterResources resources;
    private final ModelFitter fitter;
    private final Workers workers;

    /** What the model records of which rows were used for what. */
    private final Map<String, Long> record = new LinkedHashMap<>();

    private ClusterFit(long seed, ClusterResources resources, Progress progress) {
        Epsnet epsnet = Epsnet.builder().progress(progress).create();
        this.fitter = epsnet.service(ModelFitter.class);
        this.workers = epsnet.service(Workers.class);
        this.hashes = new RowHashes(seed);
        this.resources = resources;
    }

    /**
     * Fits every target.
     *
     * @param validation rows to hold out, in place of some of the table's own; a large table of them is sampled
     */
    public static Model fit(
            TrainingTable table, Optional<TrainingTable> validation, FitOptions options, Progress progress) {
        try (ClusterResources resources = new ClusterResources(
                JavaSparkContext.fromSparkContext(table.entries().context()))) {
            return new ClusterFit(options.seed(), resources, progress).run(table, validation, options);
        }
    }

    /** How many invalid rows the fit of that model left out, of its table and of its validation rows. */
    public static long skippedRows(Model fitted) {
        return (long) fitted.recipe().details().get(RECORD).entries().entrySet().stream()
                .filter(entry -> entry.getKey().endsWith(SKIPPED))
                .mapToDouble(entry -> entry.getValue().number())
                .sum();
    }

    private Model run(TrainingTable table, Optional<TrainingTable> validation, FitOptions options) {
        TableSummary summary = summarise(table, "table");
        FitOptions judged = validation
                .map(held -> options.withValidation(sample(held, summarise(held, "validation"))))
                .orElse(options);
        FitSource source = summary.rows() <= DRIVER_ROWS
                ? new LocalFitSource(sample(table, summary), workers)
                : onExecutors(table, summary);
        return fitter.fit(source, judged, Spec.of(Map.of(RECORD, record)));
    }

    private TableSummary summarise(TrainingTable table, String role) {
        TableSummary summary = TableSummary.of(table, hashes);
        requireRoom(Math.min(summary.rows(), DRIVER_ROWS), table.inputs().size());
        record.put(role + "Rows", summary.rows());
        if (summary.skipped() > 0) {
            record.put(role + SKIPPED, summary.skipped());
        }
        return summary;
    }

    private static void requireRoom(long rows, int inputs) {
        long needed = SAMPLE_COPIES * rows * inputs * Double.BYTES;
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new OutOfReachException("A sample of " + Wording.count(rows) + " rows of " + Wording.count(inputs)
                    + " inputs needs about " + Wording.count(needed >> 20)
                    + " MB on the driver, which has less. Raise --driver-memory, or use fewer inputs.");
        }
    }

    private FitSource onExecutors(TrainingTable table, TableSummary summary) {
        JavaRDD<RowBlock> blocks = RowGrouping.blocks(table, summary, MOST_ROWS, hashes, resources, workers);
        record.put("mostRowsPerChart", (long) ChartNeighbourhood.MAX_ROWS);
        record.put("mostRowsForBaselinesAndDomain", (long)
                ClusterTable.largestSample(table.inputs().size()));
        return new ClusterSource(table, summary.inputRanges(), blocks, resources, workers);
    }

    /** All the rows of a small table, or else about as many drawn at random, in the order of their hashes. */
    private Dataset sample(TrainingTable table, TableSummary summary) {
        JavaRDD<RowOutcome.TrainingRow> rows = summary.rows() <= DRIVER_ROWS
                ? table.valid()
                : RowGrouping.blocks(table, summary, DRIVER_ROWS, hashes, resources, workers)
                        .flatMap(block -> block.examples().iterator());
        return table.dataset(rows.map(row -> new Tuple2<>(row.numbers(), row.group())).collect().stream()
                .map(row -> new RowOutcome.TrainingRow(row._1(), row._2()))
                .map(row -> Map.entry(hashes.of(row), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList());
    }
}
