package dev.epsnet.benchmarks;

import com.fasterxml.jackson.jr.ob.JSON;
import com.google.common.collect.Lists;
import dev.epsnet.api.error.EpsnetException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The commands of {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        footer = {
            "  jmh      Run the suites, with JMH's own arguments. -lp lists them.",
            "",
            "A SUBJECT is a problem file, or one with keys replaced, as in",
            "'examples/franke.json;backbone=transformer;epsilon=1e-4'."
        })
public final class BenchmarkMain {
    private static final List<Integer> BATCHES = List.of(1, 256, 4096);
    private static final String PLUGINS_HELP = "A plugin jar or a folder of them, whose extensions a subject may name.";
    private static final List<String> USUAL_SUBJECTS = List.of(
            "examples/franke.json",
            "examples/sphere.json",
            "examples/torus.json",
            "examples/sensors.json",
            "examples/borehole.json",
            "benchmarks/problems/shell.json");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private BenchmarkMain() {}

    public static void main(String[] arguments) {
        CommandLine commands = new CommandLine(new BenchmarkMain())
                .registerConverter(BenchmarkSubject.class, BenchmarkSubject::parse)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof EpsnetException)) {
                        throw failure;
                    }
                    command.getErr().println("benchmarks/run: " + failure.getMessage());
                    return CommandLine.ExitCode.USAGE;
                });
        System.exit(commands.execute(arguments));
    }

    @Command(
            name = "predict",
            description = "Print how many times as fast as the peer a model predicts, on one thread.")
    void predict(
            @Parameters(paramLabel = "SUBJECT") BenchmarkSubject subject,
            @Option(names = "--plugins", paramLabel = "DIR", description = PLUGINS_HELP) Optional<Path> plugins,
            @Option(names = "--json", description = "Print one JSON object.") boolean json)
            throws IOException, RunnerException {
        Map<String, Double> ratios = new LinkedHashMap<>();
        try (PredictionTimer timer = new PredictionTimer(subject, plugins)) {
            for (int rows : BATCHES) {
                ratios.put(String.valueOf(rows), timer.perceptron(rows) / timer.ours(rows, 1));
            }
        }
        if (json) {
            System.out.println(JSON.std.asString(Map.of("batch", ratios)));
        } else {
            ratios.forEach((rows, ratio) -> System.out.println("batch " + rows + ": " + ComparisonTable.times(ratio)));
        }
    }

    @Command(
            name = "compare",
            description = "Print the table that compares predictions with ONNX Runtime's, in Markdown.")
    void compare(
            @Parameters(paramLabel = "SUBJECT", arity = "0..*") @Nullable List<BenchmarkSubject> subjects,
            @Option(names = "--plugins", paramLabel = "DIR", description = PLUGINS_HELP) Optional<Path> plugins)
            throws IOException, RunnerException {
        System.out.println(ComparisonTable.HEADER);
        for (BenchmarkSubject subject :
                subjects == null ? Lists.transform(USUAL_SUBJECTS, BenchmarkSubject::parse) : subjects) {
            try (PredictionTimer timer = new PredictionTimer(subject, plugins)) {
                System.out.println(ComparisonTable.row(subject.label(), timer));
            }
        }
    }
}
