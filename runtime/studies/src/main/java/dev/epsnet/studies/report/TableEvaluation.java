package dev.epsnet.studies.report;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Dimension;
import dev.epsnet.api.Model;
import dev.epsnet.api.Training;
import dev.epsnet.api.error.Wording;
import dev.epsnet.studies.LabelledInputs;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** How a model does on rows of a table. */
final class TableEvaluation {
    /** More would only darken the picture and swell the page. */
    private static final int MOST_DOTS = 2_000;

    private TableEvaluation() {}

    /** What the fit recorded of its own held-out rows. */
    static Section recorded(Model model, Training training, int output) {
        Training.Score score = training.scores().get(output);
        Chart rivals = new Chart.Bars(
                "Held-out error beside simpler models",
                "root-mean-square error",
                List.of("this model", "nearest neighbours", "linear model", "the mean"),
                new double[] {score.error(), score.neighbours(), score.linear(), score.constant()});
        Chart misses = ModelReport.spread(
                "Residuals at the held-out rows",
                score.misses().stream().mapToDouble(Double::doubleValue).toArray(),
                model.certificate().bounds().get(output).value());
        return new Section(
                "Held-out errors in " + model.outputs().get(output),
                "The fit held out " + Wording.count(training.heldOutRows(), "row", "rows")
                        + ". The model keeps the sizes of their errors, and the certificate's bound is taken from them.",
                List.of(rivals, misses));
    }

    static Section compared(Model model, Dataset data, double[][] predictions, int output) {
        String name = model.outputs().get(output);
        double[] actual = data.values(name);
        double[] predicted = LabelledInputs.column(predictions, output);
        double[] residuals = MathArrays.ebeSubtract(actual, predicted);
        var bound = model.certificate().bounds().get(output);
        long within = IntStream.range(0, actual.length)
                .filter(row ->
                        Math.abs(residuals[row]) <= bound.value() * (bound.relative() ? Math.abs(actual[row]) : 1))
                .count();
        double[] ends = ends(actual);
        double[] predictedEnds = ends(predicted);
        Chart agreement = new Chart.Curves(
                "Predicted against actual",
                Axis.linear("actual " + name),
                Axis.linear("predicted " + name),
                List.of(dots(actual, predicted), new Series("equal", Series.Style.GUIDE, ends, ends)));
        Chart scatter = new Chart.Curves(
                "Residuals",
                Axis.linear("predicted " + name),
                Axis.linear("actual less predicted"),
                List.of(dots(predicted, residuals), Series.level("zero", predictedEnds[0], predictedEnds[1], 0)));
        return new Section(
                "Predictions of " + name + " for the given rows",
                "Over " + Wording.count(actual.length, "row", "rows") + ", the root-mean-square error is "
                        + Wording.number(MathArrays.safeNorm(residuals) / Math.sqrt(actual.length), 3) + ", and "
                        + Wording.number(100.0 * within / actual.length, 3)
                        + "% of the errors are within the certificate's bound."
                        + (model.training().isPresent() ? " Rows that the model was fitted to would flatter it." : "")
                        + (actual.length > MOST_DOTS
                                ? " The charts show " + Wording.count(MOST_DOTS) + " of them."
                                : ""),
                List.of(agreement, scatter));
    }

    private static double[] ends(double[] values) {
        var statistics = Arrays.stream(values).summaryStatistics();
        return new double[] {statistics.getMin(), statistics.getMax()};
    }

    private static Series dots(double[] xs, double[] ys) {
        return new Series(
                "rows", Series.Style.CLOUD, ModelReport.thinned(xs, MOST_DOTS), ModelReport.thinned(ys, MOST_DOTS));
    }

    static Section dimension(Dimension dimension) {
        List<Dimension.Scale> scales = dimension.scales();
        double[] radii = scales.stream().mapToDouble(Dimension.Scale::radius).toArray();
        double[] ends = ends(radii);
        Axis radius = Axis.logarithmic("radius of the neighbourhood");
        double[] counts =
                scales.stream().mapToDouble(Dimension.Scale::dimension).toArray();
        double[] drops = scales.stream().mapToDouble(Dimension.Scale::gap).toArray();
        Chart dimensions = new Chart.Curves(
                "Dimension against scale",
                radius,
                Axis.linear("dimension"),
                List.of(
                        new Series("by principal components", Series.Style.MARKS, radii, counts),
                        Series.level("by likelihood", ends[0], ends[1], dimension.likelihood())));
        Chart gaps = new Chart.Curves(
                "How clear each scale is",
                radius,
                Axis.logarithmic("drop in variance"),
                List.of(
                        new Series("gap", Series.Style.MARKS, radii, drops),
                        Series.level("clear above this", ends[0], ends[1], Dimension.CLEAR_GAP)));
        return new Section(
                "Dimension of the given rows",
                (dimension.clearest().isPresent()
                                ? "The inputs have dimension "
                                : "No scale shows a clear gap. By likelihood, the inputs have a dimension of about ")
                        + Wording.number(dimension.estimate(), 3)
                        + ". Noise adds dimensions at small scales, and curvature at large ones.",
                scales.isEmpty() ? List.of() : List.of(dimensions, gaps));
    }
}
