package dev.epsnet.cli;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import dev.epsnet.runtime.table.DatasetReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fit",
        header = "Learn a network from a table.",
        description = "Every named column that has no other role is an input. There is nothing to tune.%n",
        footer = {
            "%nExamples:",
            "  epsnet fit train.csv --target y -o model.epsnet",
            "  epsnet fit runs.csv --target yield --ignore 'note*' --group batch -o yield.epsnet"
        })
final class FitCommand extends Subcommand {
    @Parameters(paramLabel = "TRAIN.csv", description = "The rows: CSV or .npy, perhaps gzipped; - for standard input.")
    private Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            order = 1,
            required = true,
            paramLabel = "MODEL.epsnet",
            description = "Where to write the model.")
    private Path output = Path.of("");

    @Option(
            names = "--target",
            order = 2,
            required = true,
            paramLabel = "COLUMN",
            description = "What to predict. May be repeated.")
    private List<String> targets = new ArrayList<>();

    @Mixin
    private ColumnOptions columns = new ColumnOptions();

    @Option(
            names = "--group",
            order = 20,
            paramLabel = "COLUMN",
            description = "Rows with the same value here are held out together. Default: near-duplicates are.")
    private @Nullable String group;

    @Option(
            names = "--validation",
            order = 21,
            paramLabel = "FILE",
            description = "Rows to hold out, such as the end of a time series. They are never fitted.")
    private @Nullable Path validation;

    @Option(
            names = "--max-weights",
            order = 22,
            paramLabel = "N",
            converter = CountConverter.class,
            description = "Keep the network within this size, at some cost in error.")
    private @Nullable Long maxWeights;

    @Option(
            names = "--seed",
            order = 23,
            paramLabel = "S",
            description = "The source of random choices. Default: ${DEFAULT-VALUE}.")
    private long seed = FitOptions.DEFAULTS.seed();

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        requireSafeOutput(
                output,
                Stream.concat(Stream.of(file), Stream.ofNullable(validation)).toList());
        FitOptions options = FitOptions.DEFAULTS.withSeed(seed);
        options = maxWeights == null ? options : options.withMaxWeights(maxWeights);
        DatasetReader reader = columns.reader(targets, Optional.ofNullable(group));
        Dataset data = new TableSource(file, terminal).dataset(reader::read);
        if (validation != null) {
            options = options.withValidation(
                    new TableSource(validation, terminal).dataset((in, name) -> reader.readLike(data, in, name)));
        }
        Model model = epsnet.fit(data, options);
        epsnet.save(model, output);
        return new CommandReport(ModelMetadata.of(model), ModelSummary.ofBuild(model, output));
    }
}
