package dev.epsnet.cli;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.flags.FitFlags;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import dev.epsnet.runtime.table.DatasetReader;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Mixin
    private FitFlags flags = new FitFlags();

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        Path output = path(flags.output());
        Optional<Path> validation = flags.validation().map(FitCommand::path);
        requireSafeOutput(
                output, Stream.concat(Stream.of(file), validation.stream()).toList());
        FitOptions options = flags.options();
        DatasetReader reader = flags.reader();
        Dataset data = new TableSource(file, terminal).dataset(reader::read);
        if (validation.isPresent()) {
            options = options.withValidation(
                    new TableSource(validation.get(), terminal).dataset((in, name) -> reader.readLike(data, in, name)));
        }
        Model model = epsnet.fit(data, options);
        epsnet.save(model, output);
        return new CommandReport(ModelMetadata.of(model), ModelSummary.ofBuild(model, output));
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException unusable) {
            throw new BadInputException(Wording.quote(name) + " cannot be a file's name.", unusable);
        }
    }
}
