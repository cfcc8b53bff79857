package dev.epsnet.cli;

import dev.epsnet.api.Model;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", header = "Show what a model computes, how large it is, and what is guaranteed.")
final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL.epsnet", description = "The model.")
    private Path modelFile = Path.of("");

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        Model model = epsnet.load(modelFile);
        return new CommandReport(ModelMetadata.of(model), ModelSummary.ofInspection(model, modelFile));
    }
}
