package dev.epsnet.cli;

import dev.epsnet.api.Model;
import dev.epsnet.api.Verification;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        header = "Prove a model's error bound again, from its file alone.",
        description =
                "It also runs the literal network on sample points. A sampled model is searched again, not proved. A fitted one is checked against its own record.%n")
final class VerifyCommand extends Subcommand {
    @Parameters(paramLabel = "MODEL.epsnet", description = "The model.")
    private Path modelFile = Path.of("");

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        Model model = epsnet.load(modelFile);
        Verification verification = epsnet.verify(model);
        Map<String, Object> json = ModelMetadata.of(model);
        json.put("certificate", ModelMetadata.of(verification.certificate()));
        json.put("verified", true);
        json.put("literalErrors", verification.literalErrors());
        json.put("literalPoints", verification.points());
        return new CommandReport(json, ModelSummary.ofVerification(model, modelFile, verification));
    }
}
