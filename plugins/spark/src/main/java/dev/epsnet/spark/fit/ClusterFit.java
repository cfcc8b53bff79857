package dev.epsnet.spark.fit;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Progress;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.approximators.fit.LocalSource;
import dev.epsnet.approximators.fit.Metric;
import dev.epsnet.approximators.fit.Neighbourhood;
import dev.epsnet.approximators.fit.Source;
import dev.epsnet.runtime.eval.ThreadWorkers;
import dev.epsnet.runtime.fit.Fitting;
import dev.epsnet.runtime.plugin.Catalog;
import dev.epsnet.runtime.plugin.PluginLoader;
import dev.epsnet.spark.rows.Entry;
import dev.epsnet.spark.rows.Examples;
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
    private static final int DRIVER_ROWS = Metric.SAMPLE_ROWS;

    /** Finding the metric takes about this many copies of its sample. */
    private static final int SAMPLE_COPIES = 4;

    private static final String RECORD = "spark";
    private static final String SKIPPED = "RowsSkipped";

    private final Hashes hashes;
    private final Scratch scratch;
    private final Workers workers = new ThreadWorkers(Runtime.getRuntime().availableProcessors());

    /** What the model records of which rows were used for what. */
    private final Map<String, Long> record = new LinkedHashMap<>();

    private ClusterFit(long seed, Scratch scratch) {
        this.hashes = new Hashes(seed);
        this.scratch = scratch;
    }

    /**
     * Fits every target.
     *
     * @param validation rows to hold out, in place of some of the table's own; a large table of them is sampled
     */
    public static Model fit(Examples table, Optional<Examples> validation, FitOptions options, Progress progress) {
        try (Scratch scratch =
                new Scratch(JavaSparkContext.fromSparkContext(table.entries().context()))) {
            return new ClusterFit(options.seed(), scratch).run(table, validation, options, progress);
        }
    }

    /** How many invalid rows the fit of that model left out, of its table and of its validation rows. */
    public static long skippedRows(Model fitted) {
        return (long) fitted.recipe().details().get(RECORD).entries().entrySet().stream()
                .filter(entry -> entry.getKey().endsWith(SKIPPED))
                .mapToDouble(entry -> entry.getValue().number())
                .sum();
    }

    private Model run(Examples table, Optional<Examples> validation, FitOptions options, Progress progress) {
        Census census = census(table, "table");
        FitOptions judged = validation
                .map(held -> options.withValidation(sample(held, census(held, "validation"))))
                .orElse(options);
        Source source = census.rows() <= DRIVER_ROWS
                ? new LocalSource(sample(table, census), workers)
                : onExecutors(table, census);
        return new Fitting(new Catalog(PluginLoader.fromClassPath()), workers, progress)
                .fit(source, judged, Spec.of(Map.of(RECORD, record)));
    }

    private Census census(Examples table, String role) {
        Census census = Census.of(table, hashes);
        requireRoom(Math.min(census.rows(), DRIVER_ROWS), table.inputs().size());
        record.put(role + "Rows", census.rows());
        if (census.skipped() > 0) {
            record.put(role + SKIPPED, census.skipped());
        }
        return census;
    }

    private static void requireRoom(long rows, int inputs) {
        long needed = SAMPLE_COPIES * rows * inputs * Double.BYTES;
        if (needed > Runtime.getRuntime().maxMemory()) {
            throw new OutOfReachException("A sample of " + Wording.count(rows) + " rows of " + Wording.count(inputs)
                    + " inputs needs about " + Wording.count(needed >> 20)
                    + " MB on the driver, which has less. Raise --driver-memory, or use fewer inputs.");
        }
    }

    private Source onExecutors(Examples table, Census census) {
        JavaRDD<Block> blocks = Grouping.blocks(table, census, MOST_ROWS, hashes, scratch, workers);
        record.put("mostRowsPerChart", (long) Neighbourhood.MAX_ROWS);
        record.put("mostRowsForBaselinesAndDomain", (long)
                ClusterTable.largestSample(table.inputs().size()));
        return new ClusterSource(table, census.inputRanges(), blocks, scratch, workers);
    }

    /** All the rows of a small table, or else about as many drawn at random, in the order of their hashes. */
    private Dataset sample(Examples table, Census census) {
        JavaRDD<Entry.Example> rows = census.rows() <= DRIVER_ROWS
                ? table.valid()
                : Grouping.blocks(table, census, DRIVER_ROWS, hashes, scratch, workers)
                        .flatMap(block -> block.examples().iterator());
        return table.dataset(rows.map(row -> new Tuple2<>(row.numbers(), row.group())).collect().stream()
                .map(row -> new Entry.Example(row._1(), row._2()))
                .map(row -> Map.entry(hashes.of(row), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList());
    }
}
