package dev.epsnet.cli;

import com.google.common.io.CountingInputStream;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.io.FileErrors;
import dev.epsnet.runtime.table.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        header = "Run a model on each row of a CSV file.",
        description =
                "Input columns are found by name. Each output gets a column, and in_domain says whether the certificate covers the row.%n")
final class PredictCommand extends TableCommand {
    @Parameters(index = "0", paramLabel = "MODEL.epsnet", description = "The model.")
    private Path modelFile = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "POINTS.csv",
            description = "The points, with a header row; - for standard input.")
    private Path pointsFile = Path.of("");

    @Option(names = "--literal", description = "Run the network layer by layer. It is slow, and is the reference.")
    private boolean literal;

    @Option(
            names = "--keep",
            paramLabel = "COLUMN",
            description = "Copy a column, such as an ID, to the output. May be repeated.")
    private List<String> kept = new ArrayList<>();

    @Option(
            names = "--allow-missing",
            description = "Give empty outputs for a row with an empty or NA input, and go on.")
    private boolean allowsMissing;

    private long rows;
    private long uncovered;

    @Override
    Report run(Epsnet epsnet, Terminal terminal) {
        Model model = epsnet.load(modelFile);
        List<String> columns = Stream.of(kept, model.outputs(), List.of(Model.COVERAGE_COLUMN))
                .flatMap(List::stream)
                .toList();
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new BadInputException("--keep would give two columns one name: " + Wording.list(columns) + ".");
        }
        boolean piped = pointsFile.toString().equals("-");
        String name = piped ? "standard input" : pointsFile.toString();
        Map<String, Object> json;
        try (CountingInputStream in =
                new CountingInputStream(piped ? terminal.in() : Files.newInputStream(pointsFile))) {
            TableReader reader = new TableReader(
                    name.endsWith(".gz") ? new GZIPInputStream(in) : in, name, model.inputs(), kept, allowsMissing);
            long bytes = piped || writesToTerminal() ? 0 : Files.size(pointsFile);
            json = writeTable(terminal, List.of(modelFile, pointsFile), columns, sink -> {
                for (Optional<TableReader.Batch> batch = reader.next(); batch.isPresent(); batch = reader.next()) {
                    answer(model, batch.get(), sink);
                    if (bytes > 0) {
                        terminal.progress().report("predicting", (double) in.getCount() / bytes);
                    }
                }
            });
        } catch (IOException failure) {
            throw FileErrors.reading(name, failure);
        }
        if (uncovered > 0) {
            terminal.note("epsnet: " + Wording.count(uncovered) + " of " + Wording.count(rows, "row", "rows")
                    + (uncovered == 1 ? " is" : " are")
                    + " outside the domain, where the error bound does not hold; in_domain is false there.");
        }
        json.put("rows", rows);
        json.put("outOfDomain", uncovered);
        return new Report(json, "");
    }

    private void answer(Model model, TableReader.Batch batch, Consumer<List<?>> sink) {
        double[][] values = literal ? model.predictLiterally(batch.numbers()) : model.predict(batch.numbers());
        boolean[] covered = model.inDomain(batch.numbers());
        for (int row = 0; row < values.length; row++) {
            List<Object> cells = new ArrayList<>(batch.texts().get(row));
            for (double value : values[row]) {
                cells.add(value);
            }
            cells.add(covered[row]);
            sink.accept(cells);
            uncovered += covered[row] ? 0 : 1;
        }
        rows += values.length;
    }
}
