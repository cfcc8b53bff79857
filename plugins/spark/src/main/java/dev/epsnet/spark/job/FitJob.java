package dev.epsnet.spark.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.internal.flags.FitFlags;
import dev.epsnet.runtime.table.DatasetReader;
import dev.epsnet.spark.fit.ClusterFit;
import dev.epsnet.spark.io.ModelBytes;
import dev.epsnet.spark.io.ModelLocation;
import java.io.PrintWriter;
import java.math.RoundingMode;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code spark-submit} runs: {@code epsnet fit}, for a table on a cluster. */
@Command(
        name = "spark-submit epsnet-spark.jar",
        header = "Learn a network from a table, on Spark.",
        description = "Every named column that has no other role is an input. There is nothing to tune.%n",
        sortOptions = false,
        footer = "%nExit status: 0 done; 1 Spark failed; 2 bad input; 3 valid input that cannot be met.")
public final class FitJob implements Callable<Integer> {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;
    private static final int OUT_OF_REACH = 3;
    private static final int DIGITS = 3;

    @Parameters(paramLabel = "TABLE", description = "The rows, as Parquet or CSV: a file, a folder or a pattern.")
    private String table = "";

    @Mixin
    private FitFlags flags = new FitFlags();

    @Option(
            names = {"-h", "--help"},
            order = 100,
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it.
    private boolean helps;

    private final Supplier<SparkSession> session;
    private final PrintWriter out;
    private final PrintWriter messages;

    private FitJob(Supplier<SparkSession> session, PrintWriter out, PrintWriter messages) {
        this.session = session;
        this.out = out;
        this.messages = messages;
    }

    public static void main(String[] arguments) {
        int status = run(
                FitJob::start,
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                arguments);
        if (SparkSession.getDefaultSession().isDefined()) {
            SparkSession.active().stop();
        }
        // YARN may count a driver that calls exit as failed, whatever its status.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Spark's notes on each of a fit's hundreds of tasks would bury the result. */
    private static SparkSession start() {
        return SparkSession.builder()
                .config(new SparkConf().setIfMissing("spark.log.level", "WARN"))
                .getOrCreate();
    }

    /** Runs the job, and returns its exit status. Spark is asked for only once the arguments are good. */
    static int run(Supplier<SparkSession> session, PrintWriter out, PrintWriter messages, String... arguments) {
        int status = new CommandLine(new FitJob(session, out, messages))
                .setOut(out)
                .setErr(messages)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, given) -> {
                    tell(messages, mistake.getMessage() + ". --help lists the flags.");
                    return BAD_INPUT;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, messages))
                .execute(arguments);
        out.flush();
        messages.flush();
        return status;
    }

    private static int report(Exception failure, PrintWriter messages) throws Exception {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof EpsnetException refusal) {
                tell(messages, refusal.getMessage());
                return refusal instanceof OutOfReachException ? OUT_OF_REACH : BAD_INPUT;
            }
            if (cause instanceof URISyntaxException name) {
                tell(
                        messages,
                        "Hadoop cannot read " + Wording.quote(name.getInput())
                                + " as a file's name. A colon may only follow a scheme, as in hdfs:///data.");
                return BAD_INPUT;
            }
        }
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof SparkThrowable) {
                tell(
                        messages,
                        "Spark failed: "
                                + String.valueOf(cause.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElse(""));
                return FAILED;
            }
        }
        throw failure;
    }

    @Override
    public Integer call() {
        try {
            summarise(fit());
            return 0;
        } catch (OutOfMemoryError exhausted) {
            throw new OutOfReachException("The driver needs more memory than it has. Raise --driver-memory.");
        }
    }

    private Model fit() {
        FitOptions options = flags.options();
        DatasetReader roles = flags.reader();
        if (flags.output().isEmpty() || table.isEmpty() || flags.validation().equals(Optional.of(""))) {
            throw new BadInputException("A file's name cannot be empty.");
        }
        SparkSession spark = session.get();
        ModelLocation location = new ModelLocation(spark, flags.output());
        location.requireWritable();
        StoredTable rows = StoredTable.at(spark, table, location);
        List<String> inputs = rows.inputs(roles);
        if (inputs.isEmpty()) {
            throw new BadInputException(table + " has no column left to serve as an input.");
        }
        Model model = ClusterFit.fit(
                rows.read(inputs, roles),
                flags.validation()
                        .map(held -> StoredTable.at(spark, held, location).read(inputs, roles)),
                options,
                (stage, fraction) -> tell(messages, stage + ", " + Math.round(100 * fraction) + "%"));
        location.write(ModelBytes.of(model));
        return model;
    }

    private void summarise(Model model) {
        Training training = model.training().orElseThrow();
        long skipped = ClusterFit.skippedRows(model);
        print("Wrote " + flags.output() + ": " + Wording.count(model.size().weights(), "weight", "weights") + ", from "
                + Wording.count(training.rows()) + " rows, judged on " + Wording.count(training.heldOutRows())
                + " held-out rows."
                + (skipped > 0 ? " Left out as incomplete: " + Wording.count(skipped, "row", "rows") + "." : ""));
        for (int target = 0; target < model.outputs().size(); target++) {
            double bound = model.certificate().bounds().get(target).value();
            print(Wording.quote(model.outputs().get(target)) + ": RMS error "
                    + Wording.number(training.scores().get(target).error(), DIGITS) + "; about "
                    + Wording.number(100 * Training.PROBABILITY) + "% of new rows should be within "
                    + Wording.number(Wording.rounded(bound, DIGITS, RoundingMode.CEILING), DIGITS) + ".");
        }
        print("'epsnet inspect' tells what that assumes.");
    }

    private void print(String line) {
        out.println(Wording.escaped(line));
    }

    private static void tell(PrintWriter messages, String message) {
        messages.println("epsnet: " + Wording.escaped(message));
    }
}
