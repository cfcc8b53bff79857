package dev.epsnet.api;

import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spec.Spec;
import java.util.Optional;

/**
 * How to export a model.
 *
 * @param format the exporter's name; without one, the file's extension or, if it has none, the only exporter installed
 * @param options values for the options that the exporter declares
 */
public record ExportOptions(Optional<String> format, Spec options) {
    public static final ExportOptions DEFAULTS = new ExportOptions(Optional.empty(), Spec.EMPTY);

    public ExportOptions withFormat(String name) {
        return new ExportOptions(Optional.of(name), options);
    }

    public ExportOptions withOption(String name, Object value) {
        return new ExportOptions(format, options.with(name, value));
    }

    /** Sets the option {@code profile}, which for ONNX is {@code runtime} or {@code solver}. */
    public ExportOptions withProfile(String profile) {
        return withOption("profile", profile);
    }

    /** Sets the option {@code precision}. */
    public ExportOptions withPrecision(Precision precision) {
        return withOption("precision", precision.label());
    }
}
