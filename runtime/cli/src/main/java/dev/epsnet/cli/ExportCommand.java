package dev.epsnet.cli;

import com.google.common.collect.ImmutableMap;
import dev.epsnet.api.Certificate;
import dev.epsnet.api.Export;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        header = "Write a model's network as ONNX, for other tools to run or to optimise over.",
        footer = {
            "%nExamples:",
            "  epsnet export franke.epsnet -o franke.onnx",
            "  epsnet export franke.epsnet -o franke.onnx --profile solver"
        })
final class ExportCommand extends Subcommand {
    /** A fitted model has no tolerance past which to refuse. */
    private static final double GROWTH_WORTH_A_NOTE = 1.2;

    @Parameters(paramLabel = "MODEL.epsnet", description = "The model.")
    private Path modelFile = Path.of("");

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL.onnx",
            description = "Where to write it.")
    private Path output = Path.of("");

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description =
                    "runtime: small, for ONNX Runtime. solver: dense Gemm and Relu, with bounds on every neuron, for OMLT, Gurobi and Marabou. Default: runtime.")
    private @Nullable String profile;

    @Option(
            names = "--precision",
            paramLabel = "TYPE",
            description = "float64 or float32. Default: float64 for runtime, float32 for solver.")
    private @Nullable String precision;

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "onnx, or a plugin's exporter. Default: the output's extension.")
    private @Nullable String format;

    @Option(
            names = "--option",
            paramLabel = "KEY=VALUE",
            description = "An option of the exporter; 'epsnet plugins' lists them.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        requireSafeOutput(output, List.of(modelFile));
        ExportOptions chosen = new ExportOptions(Optional.ofNullable(format), Spec.of(options));
        chosen = profile == null ? chosen : chosen.withProfile(profile);
        chosen = precision == null ? chosen : chosen.withPrecision(Precision.labelled(precision));
        Model model = epsnet.load(modelFile);
        Export export = epsnet.export(model, output, chosen);
        double growth = export.certificate().bound() / model.certificate().bound();
        if (model.certificate().kind() == Certificate.Kind.STATISTICAL && growth > GROWTH_WORTH_A_NOTE) {
            terminal.note("In " + export.precision().label() + " the bound is " + Wording.number(growth, 2)
                    + " times the model's own. --precision float64 keeps that.");
        }
        long bytes = output.toFile().length();
        return new CommandReport(
                ImmutableMap.of(
                        "format",
                        export.format(),
                        "files",
                        export.files().stream().map(Path::toString).toList(),
                        "bytes",
                        bytes,
                        "precision",
                        export.precision().label(),
                        "inputs",
                        model.inputs(),
                        "outputs",
                        model.outputs(),
                        "weights",
                        export.size().weights(),
                        "certificate",
                        ModelMetadata.of(export.certificate())),
                words(model, export, bytes));
    }

    private String words(Model model, Export export, long bytes) {
        List<String> others =
                export.files().stream().skip(1).map(Path::toString).toList();
        String headline = "Wrote " + output + ": " + Wording.count(export.size().weights(), "weight", "weights")
                + " in " + export.precision().label() + ", " + Wording.count(bytes, "byte", "bytes") + ".";
        return ModelSummary.ofCertificate(model, headline, export.certificate())
                + (others.isEmpty() ? "" : "With it: " + Wording.list(others) + "\n")
                + "The file does not say which inputs the certificate covers. 'epsnet predict' does, as "
                + Model.COVERAGE_COLUMN + ".\n";
    }
}
