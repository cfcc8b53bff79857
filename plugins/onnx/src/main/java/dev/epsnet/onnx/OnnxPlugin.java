package dev.epsnet.onnx;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.api.spi.Option;
import dev.epsnet.api.spi.Plugin;
import dev.epsnet.api.spi.Provider;
import dev.epsnet.api.spi.Settings;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Offers the exporter {@code onnx}. */
public final class OnnxPlugin implements Plugin {
    private static final String AUTOMATIC = "auto";

    /** For {@link ServiceLoader}. */
    public OnnxPlugin() {}

    @Override
    public String name() {
        return "epsnet-onnx";
    }

    @Override
    public List<Provider<Exporter>> exporters() {
        return List.of(new Provider<>(
                "onnx",
                "the literal network, in standard operators",
                List.of(
                        Option.optional("profile", "runtime, to run it; or solver, to optimise over it", "runtime"),
                        Option.optional(
                                "precision", "float64 or float32; auto is float32 for solver alone", AUTOMATIC)),
                OnnxPlugin::exporter));
    }

    private static Exporter exporter(Settings settings) {
        Optional<Precision> precision = Optional.of(settings.get("precision").text())
                .filter(label -> !label.equals(AUTOMATIC))
                .map(Precision::labelled);
        String profile = settings.get("profile").text();
        return switch (profile) {
            case "runtime" -> new RuntimeProfile(precision.orElse(Precision.FLOAT64));
            case "solver" -> new SolverProfile(precision.orElse(Precision.FLOAT32));
            default ->
                throw new BadInputException("Unknown profile " + Wording.quote(profile) + ". "
                        + Wording.suggestion(profile, List.of("runtime", "solver")));
        };
    }
}
