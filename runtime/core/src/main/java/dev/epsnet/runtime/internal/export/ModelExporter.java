package dev.epsnet.runtime.internal.export;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Export;
import dev.epsnet.api.ExportOptions;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Exporter;
import dev.epsnet.runtime.internal.compile.EditionCertifier;
import dev.epsnet.runtime.internal.io.AtomicFile;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.plugin.ExtensionCatalog;
import dev.epsnet.runtime.internal.plugin.ExtensionKind;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs an exporter on a model. */
public record ModelExporter(ExtensionCatalog catalog, EditionCertifier certifier) {

    /** Writes the file and those that go with it: all of them, or none. */
    public Export export(StoredModel model, Path file, ExportOptions options) {
        AtomicFile.requireWritable(file);
        String format = options.format().orElseGet(() -> formatOf(file));
        Exporter.Plan plan = catalog.create(
                        ExtensionKind.EXPORTER, format, options.options().at(format))
                .extension()
                .plan(new ExportableModel(model, catalog, certifier));
        if (!(plan.edition() instanceof ModelEdition edition)) {
            throw new BadInputException(
                    "The exporter " + format + " chose an edition that epsnet did not make, so it has no certificate.");
        }
        Certificate certificate = edition.certificate();
        Map<Path, Exporter.Contents> files = new LinkedHashMap<>(Map.of(file, plan.contents()));
        plan.companions()
                .forEach((suffix, contents) -> files.put(file.resolveSibling(file.getFileName() + suffix), contents));
        AtomicFile.writeTogether(files);
        return new Export(format, List.copyOf(files.keySet()), edition.precision(), edition.size(), certificate);
    }

    private String formatOf(Path file) {
        List<String> formats = catalog.names(ExtensionKind.EXPORTER);
        if (formats.isEmpty()) {
            throw new BadInputException(
                    "No exporter is installed. For ONNX, add dev.epsnet:epsnet-onnx to the class path.");
        }
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        if (formats.size() == 1 && !name.contains(".")) {
            return formats.get(0);
        }
        return formats.stream()
                .filter(format -> name.endsWith("." + format))
                .findFirst()
                .orElseThrow(() -> new BadInputException("The name " + file
                        + " does not say which format to write. End it in a format's name, as in model."
                        + formats.get(0) + ", or give --format. The formats are: " + Wording.list(formats) + "."));
    }
}
