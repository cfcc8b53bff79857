package dev.epsnet.cli;

import com.google.common.primitives.Ints;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.flags.CountConverter;
import dev.epsnet.runtime.internal.io.AtomicFile;
import dev.epsnet.studies.Plan;
import dev.epsnet.studies.Study;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "study",
        header = "Run one of the papers' experiments on real networks.",
        description = {
            "  rate            size and depth against epsilon",
            "  ambient         size against the number of inputs",
            "  noise           error against the radius of a tube, and dimension after denoising",
            "  generalization  squared error against the number of noisy samples",
            "  addressing      rounding under angular and integer token addresses%n"
        },
        footer = {
            "%nExamples:",
            "  epsnet study ambient -o ambient.html",
            "  epsnet study rate --problem examples/franke.json --construction compact compose -o rate.html"
        })
final class StudyCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "The study.")
    private String name = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "REPORT.html",
            description = "Where to write a page with the plots and the numbers.")
    private @Nullable Path output;

    @Option(names = "--csv", paramLabel = "RUNS.csv", description = "Where to write the numbers, a row for each run.")
    private @Nullable Path table;

    @Option(names = "--problem", paramLabel = "FILE", description = "A problem file, in place of the study's own.")
    private @Nullable Path problemFile;

    @Option(names = "--class", paramLabel = "NAME", description = "The target's smoothness, as in sobolev:3.")
    private @Nullable String functionClass;

    @Option(
            names = "--construction",
            arity = "1..*",
            split = ",",
            paramLabel = "NAME",
            description = "The constructions to compare; a plugin's will do.")
    private List<String> constructions = new ArrayList<>();

    @Option(names = "--epsilons", split = ",", paramLabel = "E", description = "The tolerances.")
    private List<Double> epsilons = new ArrayList<>();

    @Option(
            names = "--ambients",
            split = ",",
            paramLabel = "D",
            converter = CountConverter.class,
            description = "The numbers of inputs.")
    private List<Long> ambients = new ArrayList<>();

    @Option(
            names = "--samples",
            split = ",",
            paramLabel = "N",
            converter = CountConverter.class,
            description = "The numbers of rows to learn from.")
    private List<Long> samples = new ArrayList<>();

    @Option(names = "--seeds", paramLabel = "N", description = "Make each run with N seeds, and plot the means.")
    private @Nullable Integer seeds;

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        Study study = Study.labelled(name);
        List<Path> outputs = Stream.concat(Stream.ofNullable(output), Stream.ofNullable(table))
                .toList();
        outputs.forEach(
                file -> requireSafeOutput(file, Stream.ofNullable(problemFile).toList()));
        if (outputs.stream()
                        .map(file -> file.toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < outputs.size()) {
            throw new BadInputException("-o and --csv name the same file.");
        }
        Plan plan = new Plan(
                Optional.ofNullable(problemFile).map(Epsnet::readProblem),
                Optional.ofNullable(functionClass),
                constructions,
                epsilons,
                ambients.stream().map(Ints::saturatedCast).toList(),
                samples.stream().map(Ints::saturatedCast).toList(),
                seeds == null ? OptionalInt.empty() : OptionalInt.of(seeds));
        StudyReport report = new StudyReport(study, study.run(laboratory(terminal), plan));
        Map<Path, Exporter.Contents> files = new LinkedHashMap<>();
        Optional.ofNullable(output)
                .ifPresent(file -> files.put(file, out -> report.page().writeTo(out)));
        Optional.ofNullable(table).ifPresent(file -> files.put(file, report::writeRuns));
        AtomicFile.writeTogether(files);
        StringBuilder words = new StringBuilder(report.words());
        outputs.forEach(file -> words.append("Wrote ").append(file).append(".\n"));
        if (output == null) {
            words.append("For the plots, add -o REPORT.html.\n");
        }
        return new CommandReport(report.json(), words.toString());
    }
}
