package dev.epsnet.cli;

import com.google.common.primitives.Doubles;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.runtime.internal.table.ColumnSelection;
import dev.epsnet.runtime.internal.table.TableReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        header = "Run a model on each row of a table.",
        description =
                "Input columns are found by name. Each output gets a column, and in_domain says whether the certificate covers the row.%n")
final class PredictCommand extends TableCommand {
    @Parameters(index = "0", paramLabel = "MODEL.epsnet", description = "The model.")
    private Path modelFile = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "POINTS.csv",
            description = "The points: CSV or .npy, perhaps gzipped; - for standard input.")
    private Path pointsFile = Path.of("");

    @Option(names = "--literal", description = "Run the network layer by layer. It is slow, and is the reference.")
    private boolean literal;

    @Option(
            names = "--interval",
            paramLabel = "P",
            description =
                    "For a fitted model, add NAME_lower and NAME_upper, between which a new value lies with this probability.")
    private @Nullable Double probability;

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
    CommandReport run(Epsnet epsnet, Terminal terminal) {
        Model model = epsnet.load(modelFile);
        double[] margins = margins(model);
        List<String> limits = model.outputs().stream()
                .limit(margins.length)
                .flatMap(name -> Stream.of(name + "_lower", name + "_upper"))
                .toList();
        List<String> columns = Stream.of(kept, model.outputs(), List.of(Model.COVERAGE_COLUMN), limits)
                .flatMap(List::stream)
                .toList();
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new BadInputException("The output would give two columns one name: " + Wording.list(columns) + ".");
        }
        Optional<String> stage = writesToTerminal() ? Optional.empty() : Optional.of("predicting");
        Map<String, Object> json = new TableSource(pointsFile, terminal).read(stage, (in, name) -> {
            TableReader reader = new TableReader(in, name, ColumnSelection.of(model.inputs(), kept, allowsMissing));
            reader.remarks().forEach(remark -> terminal.note("epsnet: " + remark));
            return writeTable(terminal, List.of(modelFile, pointsFile), columns, sink -> {
                BatchPipeline.run(
                        StoredModel.from(model).workers(),
                        () -> reader.next(model.outputs().size()),
                        batch -> answer(model, batch),
                        answers -> write(answers, margins, sink));
            });
        });
        if (uncovered > 0) {
            terminal.note("epsnet: " + Wording.count(uncovered) + " of " + Wording.count(rows, "row", "rows")
                    + (uncovered == 1 ? " is" : " are")
                    + (model.training().isPresent() ? " far from the data" : " outside the domain")
                    + ", where the error bound does not hold; in_domain is false there.");
        }
        json.put("rows", rows);
        json.put("outOfDomain", uncovered);
        return new CommandReport(json, "");
    }

    /** Half the width of each output's interval; none if no interval was asked for. */
    private double[] margins(Model model) {
        if (probability == null) {
            return new double[0];
        }
        return model.training()
                .orElseThrow(
                        () -> new BadInputException(
                                "--interval needs a model that was fitted to data. This one has a bound on its error, which 'epsnet inspect' shows."))
                .margins(probability);
    }

    private record PredictedBatch(List<List<String>> kept, double[][] values, boolean[] covered) {}

    private PredictedBatch answer(Model model, TableReader.RowBatch batch) {
        double[][] points = batch.numbers();
        return new PredictedBatch(
                batch.texts(),
                literal ? model.predictLiterally(points) : model.predict(points),
                model.inDomain(points));
    }

    private void write(PredictedBatch answers, double[] margins, Consumer<List<?>> sink) {
        for (int row = 0; row < answers.values().length; row++) {
            sink.accept(cells(answers.kept().get(row), answers.values()[row], answers.covered()[row], margins));
            uncovered += answers.covered()[row] ? 0 : 1;
        }
        rows += answers.values().length;
    }

    private static List<Object> cells(List<String> kept, double[] values, boolean covered, double[] margins) {
        List<Object> cells = new ArrayList<>(kept.size() + values.length + 1 + 2 * margins.length);
        cells.addAll(kept);
        cells.addAll(Doubles.asList(values));
        cells.add(covered);
        for (int output = 0; output < margins.length; output++) {
            cells.add(values[output] - margins[output]);
            cells.add(values[output] + margins[output]);
        }
        return cells;
    }
}
