package dev.epsnet.studies.report;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.studies.Laboratory;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Measures one model for its report. */
public final class ModelReport {
    private static final int QUANTILES = 201;

    private ModelReport() {}

    /**
     * The report's sections.
     *
     * @param shown the names of the outputs to draw; at least one
     * @param data rows to try it on, with the model's inputs in its order and a target for each output that is shown
     */
    public static List<Section> of(Laboratory laboratory, Model model, List<String> shown, Optional<Dataset> data) {
        List<Integer> outputs = shown.stream().map(name -> output(model, name)).toList();
        List<Section> sections = new ArrayList<>();
        if (StoredModel.from(model) instanceof BuiltModel built) {
            sections.addAll(new DomainCharts(laboratory, built, outputs.get(0)).sections(outputs));
        }
        model.training()
                .ifPresent(training ->
                        outputs.forEach(output -> sections.add(TableEvaluation.recorded(model, training, output))));
        data.ifPresent(rows -> {
            if (rows.rows() == 0 || !rows.inputs().equals(model.inputs())) {
                throw new BadInputException(
                        "The data needs at least one row, and these inputs: " + Wording.list(model.inputs()) + ".");
            }
            double[][] predictions = model.predict(rows.points());
            outputs.forEach(output -> sections.add(TableEvaluation.compared(model, rows, predictions, output)));
            sections.add(dimension(laboratory, rows));
        });
        sections.add(WeightBreakdown.of(model));
        return sections;
    }

    /**
     * The number of the output with that name.
     *
     * @throws BadInputException if there is none
     */
    public static int output(Model model, String name) {
        if (!model.outputs().contains(name)) {
            throw new BadInputException("The model has no output named " + Wording.quote(name) + ". "
                    + Wording.suggestion(name, model.outputs()));
        }
        return model.outputs().indexOf(name);
    }

    private static Section dimension(Laboratory laboratory, Dataset rows) {
        try {
            return TableEvaluation.dimension(laboratory.epsnet().dimension(rows));
        } catch (EpsnetException tooFew) {
            return new Section("Dimension of the given rows", tooFew.getMessage(), List.of());
        }
    }

    /** The sizes of errors in rising order, beside their bound. */
    static Chart spread(String title, double[] sizes, double bound) {
        double[] quantiles = thinned(Arrays.stream(sizes).sorted().toArray(), QUANTILES);
        double[] percents = IntStream.range(0, quantiles.length)
                .mapToDouble(i -> 100.0 * i / Math.max(1, quantiles.length - 1))
                .toArray();
        return new Chart.Curves(
                title,
                Axis.linear("% with a smaller error"),
                Axis.linear("size of the error"),
                List.of(
                        new Series("measured", Series.Style.LINE, percents, quantiles),
                        Series.level("certificate's bound", 0, 100, bound)));
    }

    /** At most that many of the values, evenly spaced from the first to the last. */
    static double[] thinned(double[] values, int most) {
        return values.length <= most
                ? values
                : IntStream.range(0, most)
                        .mapToDouble(i -> values[(int) ((long) i * (values.length - 1) / (most - 1))])
                        .toArray();
    }
}
