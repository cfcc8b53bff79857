package dev.epsnet.studies.report;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.error.Wording;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.studies.LabelledInputs;
import dev.epsnet.studies.Laboratory;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A built model over its domain: its target, its error and its patches. */
final class DomainCharts {
    private static final int RANDOM_POINTS = 10_000;

    private final BuiltModel model;
    private final TargetFunction function;
    private final List<ManifoldView> views;
    private final List<PredictedExamples> onViews;

    /** Slices, if they are needed, follow that output. */
    DomainCharts(Laboratory laboratory, BuiltModel model, int leadingOutput) {
        this.model = model;
        // The file does not hold a target that was code, so the network stands in for it.
        this.function = laboratory.function(
                model.keepsTarget() ? model.problem() : model.problem().targets(model.outputs(), model::predict));
        this.views =
                ManifoldView.of(function.domain(), site -> function.at(site).values()[leadingOutput]);
        this.onViews = views.stream()
                .map(view -> compared(LabelledInputs.at(function, view.sites())))
                .toList();
    }

    private record PredictedExamples(LabelledInputs examples, double[][] predictions) {}

    private PredictedExamples compared(LabelledInputs examples) {
        return new PredictedExamples(examples, model.predict(examples.inputs()));
    }

    List<Section> sections(List<Integer> outputs) {
        List<Section> sections = new ArrayList<>();
        if (model.keepsTarget()) {
            PredictedExamples atRandom =
                    compared(LabelledInputs.random(function, RANDOM_POINTS, new SplittableRandom(0)));
            outputs.forEach(output -> sections.add(targetAndError(output, atRandom)));
        } else {
            outputs.forEach(output -> sections.add(new Section(
                    "The network's " + model.outputs().get(output),
                    "The target was code, which the file does not hold, so its error cannot be drawn. " + placement(),
                    values(output))));
        }
        sections.add(patches());
        return sections;
    }

    private List<Chart> values(int output) {
        return IntStream.range(0, views.size())
                .mapToObj(view -> views.get(view)
                        .chart(
                                model.outputs().get(output),
                                LabelledInputs.column(
                                        onViews.get(view).examples().values(), output),
                                Chart.Shading.AMOUNT))
                .toList();
    }

    private Section targetAndError(int output, PredictedExamples atRandom) {
        Certificate.Bound bound = model.certificate().bounds().get(output);
        String subject = bound.relative() ? "Relative error" : "Error";
        List<Chart> charts = new ArrayList<>(values(output));
        for (int view = 0; view < views.size(); view++) {
            charts.add(views.get(view).chart(subject, errors(onViews.get(view), output), Chart.Shading.SIGNED));
        }
        double[] sizes = Arrays.stream(errors(atRandom, output)).map(Math::abs).toArray();
        charts.add(ModelReport.spread(subject + " at random points", sizes, bound.value()));
        double largest = Arrays.stream(sizes).max().orElseThrow();
        return new Section(
                "The target " + model.outputs().get(output) + " and the network's error",
                "The error is the network's value less the target's"
                        + (bound.relative() ? ", as a fraction of the target's size. " : ". ")
                        + "Its largest size at " + Wording.count(RANDOM_POINTS) + " random points is "
                        + Wording.number(largest, 3)
                        + (bound.value() > 0
                                ? ", which is " + Wording.number(100 * largest / bound.value(), 2)
                                        + "% of the certificate's bound. "
                                : ". ")
                        + placement(),
                charts);
    }

    private double[] errors(PredictedExamples comparison, int output) {
        boolean isRelative = model.certificate().bounds().get(output).relative();
        double[] values = LabelledInputs.column(comparison.examples().values(), output);
        return IntStream.range(0, values.length)
                .mapToDouble(
                        i -> (comparison.predictions()[i][output] - values[i]) / (isRelative ? Math.abs(values[i]) : 1))
                .toArray();
    }

    private String placement() {
        ManifoldDomain domain = function.domain();
        return (domain.dimension() > 2
                        ? "The domain has " + domain.dimension() + " dimensions, so the maps are slices through "
                                + (domain.manifold().isConstrained() ? "one of its points" : "its middle")
                                + ", along the parameters that matter most there. "
                        : "")
                + (domain.manifold().thickness() > 0
                        ? "Curves and maps follow the manifold inside the tube; random points fill the tube."
                        : "");
    }

    private Section patches() {
        long count = model.circuit().patchCount();
        if (count == 1) {
            return new Section(
                    "Patches", "The network is not divided into patches: all of it works at every point.", List.of());
        }
        PatchMap patchMap = new PatchMap(model.backbone(), model.workers());
        return new Section(
                "Patches",
                "The network has " + Wording.count(count) + " patches, each of which answers near one place. Within "
                        + (function.domain().dimension() == 1 ? "each step" : "an area of one colour")
                        + ", the same patches lead.",
                IntStream.range(0, views.size())
                        .mapToObj(view -> views.get(view)
                                .chart(
                                        "Patches",
                                        patchMap.of(
                                                model.circuit(),
                                                onViews.get(view).examples().inputs()),
                                        Chart.Shading.LABEL))
                        .toList());
    }
}
