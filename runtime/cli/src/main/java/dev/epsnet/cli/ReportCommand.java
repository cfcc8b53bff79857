package dev.epsnet.cli;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.Wording;
import dev.epsnet.cli.page.HtmlPage;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.io.AtomicFile;
import dev.epsnet.runtime.internal.model.ModelMetadata;
import dev.epsnet.runtime.table.DatasetReader;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.report.ModelReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        header = "Draw a model as one HTML page.",
        description = "The page shows what is guaranteed, the target, the error, the patches and the weights.%n")
final class ReportCommand extends Subcommand {
    private static final int OUTPUTS_BY_DEFAULT = 4;
    private static final String NEEDS_DATA = "A model does not keep its rows. To see predicted against actual values,"
            + " their residuals, and dimension against scale, add --data with rows that it was not fitted to.";

    @Parameters(paramLabel = "MODEL.epsnet", description = "The model to draw.")
    private Path modelFile = Path.of("");

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "REPORT.html",
            description = "Where to write the page.")
    private Path output = Path.of("");

    @Option(
            names = "--data",
            paramLabel = "ROWS.csv",
            description = "Rows with known values, on which to try the model. Best are rows that it has not seen.")
    private @Nullable Path dataFile;

    @Option(names = "--allow-missing", description = "Leave out each row of --data with an empty or NA cell.")
    private boolean allowsMissing;

    @Option(
            names = "--target",
            paramLabel = "NAME",
            description = "An output to draw. May be repeated. Default: the first " + OUTPUTS_BY_DEFAULT + ".")
    private List<String> targets = new ArrayList<>();

    @Override
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        requireSafeOutput(
                output,
                Stream.concat(Stream.of(modelFile), Stream.ofNullable(dataFile)).toList());
        Model model = epsnet.load(modelFile);
        List<String> shown = (targets.isEmpty() ? model.outputs().stream().limit(OUTPUTS_BY_DEFAULT) : targets.stream())
                .distinct()
                .toList();
        shown.forEach(name -> ModelReport.output(model, name));
        Optional<Dataset> data = Optional.ofNullable(dataFile).map(file -> rows(file, model, shown, terminal));
        List<Section> sections = ModelReport.of(laboratory(terminal), model, shown, data);

        List<String> notes = new ArrayList<>();
        if (targets.isEmpty() && shown.size() < model.outputs().size()) {
            notes.add("The first " + shown.size() + " of "
                    + Wording.count(model.outputs().size()) + " outputs are drawn. --target chooses others.");
        }
        if (model.training().isPresent() && data.isEmpty()) {
            notes.add(NEEDS_DATA);
        }
        HtmlPage page = new HtmlPage(String.valueOf(modelFile.getFileName()));
        page.paragraph(promise(model.certificate().kind()));
        page.preformatted(ModelSummary.ofInspection(model, modelFile.getFileName()));
        notes.forEach(page::paragraph);
        sections.forEach(page::section);
        AtomicFile.write(output, page::writeTo);
        notes.forEach(terminal::note);

        Map<String, Object> json = new LinkedHashMap<>(ModelMetadata.of(model));
        json.put("output", output.toString());
        return new CommandReport(json, "Wrote " + output + ". Open it in a browser; it needs no network.\n");
    }

    private Dataset rows(Path file, Model model, List<String> shown, Terminal terminal) {
        Dataset wanted = Dataset.of(model.inputs(), new double[0][]);
        DatasetReader reader = new DatasetReader(shown, List.of(), Optional.empty(), allowsMissing);
        return new TableSource(file, terminal).dataset((in, name) -> reader.readLike(wanted, in, name));
    }

    private static String promise(Certificate.Kind kind) {
        return switch (kind) {
            case PROVED ->
                "This network was built from a formula, with no training. It is proved to be within the error below at"
                        + " every point of its domain, rounding included. Nothing is claimed about its slopes, or about"
                        + " points outside the domain.";
            case CONDITIONAL ->
                "This network was built with no training. It is within the error below at every point of its domain,"
                        + " provided that the assumptions below hold. Nothing is claimed about its slopes, or about"
                        + " points outside the domain.";
            case SAMPLED ->
                "This network was built with no training. Its error is not guaranteed: the figure below comes from a"
                        + " search of its domain, which may have missed a larger one.";
            case STATISTICAL ->
                "This network was fitted to a table. Of new rows from the same source, about "
                        + Wording.number(100 * Training.PROBABILITY)
                        + "% should be within the likely error below. Nothing is guaranteed for any one row.";
        };
    }
}
