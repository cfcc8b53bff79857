package dev.epsnet.studies;

import dev.epsnet.api.Problem;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Size against the number of inputs, for one manifold. */
final class AmbientExperiment extends Experiment {
    private static final Problem USUAL = Problem.on(Manifolds.sphere(1))
            .target("sin(x1 + 2*x2)")
            .functionClass("holder:3")
            .epsilon(1e-3);

    /** The class for which the curse is drawn. */
    private static final int CURSED_ORDER = 2;
    /** The curse is drawn until it passes this. */
    private static final double OFF_THE_CHART = 1e10;

    private static final int MOST_CURSED_INPUTS = 40;

    AmbientExperiment(Laboratory laboratory, Plan plan) {
        super(laboratory, plan, USUAL);
    }

    @Override
    Findings run() {
        Problem fixed = plan.atOneTolerance(problem);
        double epsilon = ProblemVariations.tightestTolerance(fixed);
        List<Integer> ambients = ambients(4, 16, 64, 256, 1024);
        List<Series> sizes = new ArrayList<>();
        for (String construction : constructions("taylor-atlas", "compact", "compose")) {
            for (int ambient : ambients) {
                reach(construction, ambient, ambients);
                Problem placed = ProblemVariations.placed(
                        fixed, ambient, domain.manifold().thickness());
                for (int seed : seeds(1)) {
                    build(construction + " at D = " + ambient, placed, construction, seed)
                            .ifPresent(model -> runs.add(construction)
                                    .with("ambient", ambient)
                                    .with("epsilon", epsilon)
                                    .with("seed", seed)
                                    .withSizeOf(model));
                }
            }
            sizes.add(runs.capped(construction, "ambient", "weights", 1));
        }
        sizes.add(curse(epsilon));
        return runs.findings(
                "Size against the number of inputs",
                List.of(new Section(
                        "One manifold among more and more inputs",
                        ProblemVariations.describe(problem) + "Its dimension stays " + domain.dimension()
                                + ", and ε is "
                                + Wording.number(epsilon) + ". Size should grow at most in proportion to the D inputs,"
                                + " so the predicted slope of 1 is a ceiling, reached once reading the inputs takes"
                                + " most of the weights. The dashed line is the curse of dimension: the fewest"
                                + " parameters for the unit ball of sobolev:" + CURSED_ORDER
                                + " on the whole cube of D dimensions, as a " + ParameterLowerBound.NAME + ".",
                        List.of(new Chart.Curves(
                                "Weights against inputs",
                                Axis.logarithmic("inputs D"),
                                Axis.logarithmic("weights"),
                                sizes)))));
    }

    private static Series curse(double epsilon) {
        int[] dimensions = IntStream.rangeClosed(1, MOST_CURSED_INPUTS)
                .takeWhile(inputs -> ParameterLowerBound.parameters(inputs - 1, CURSED_ORDER, epsilon) < OFF_THE_CHART)
                .toArray();
        return new Series(
                "lower bound on the whole cube",
                Series.Style.GUIDE,
                IntStream.of(dimensions).asDoubleStream().toArray(),
                IntStream.of(dimensions)
                        .mapToDouble(inputs -> ParameterLowerBound.parameters(inputs, CURSED_ORDER, epsilon))
                        .toArray());
    }
}
