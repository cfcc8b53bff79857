package dev.epsnet.studies;

import dev.epsnet.api.Problem;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** The rounding of the narrow transformer under the paper's angular addresses, and under integer ones. */
final class AddressingExperiment extends Experiment {
    private static final Problem USUAL = Problem.on(Manifolds.tube(Manifolds.embedded(Manifolds.sphere(1), 3), 0.3))
            .target("sin(3*x1) + x2")
            .epsilon(0.03);

    private static final String BACKBONE = "narrow-transformer";
    private static final String ANGULAR = "angular";
    private static final List<String> ADDRESSES = List.of(ANGULAR, "integer");
    private static final int DECADES = 2;
    private static final int POINTS = 32;
    private static final String ROUNDING = "rounding";

    AddressingExperiment(Laboratory laboratory, Plan plan) {
        super(laboratory, plan, USUAL);
    }

    @Override
    Findings run() {
        List<Double> epsilons =
                plan.epsilons().isEmpty() ? ProblemVariations.ladder(problem, DECADES) : plan.epsilons();
        // A build would refuse a network that rounding spoils, so each circuit is built with exact addresses.
        Problem exact = problem.backbone(BACKBONE).option("addresses", "integer");
        List<Series> curves = new ArrayList<>();
        List<Series> byWeight = new ArrayList<>();
        for (String construction : constructions("bumps")) {
            for (double epsilon : epsilons) {
                reach(construction, epsilon, epsilons);
                String subject = construction + " at ε = " + Wording.number(epsilon);
                for (int seed : seeds(1)) {
                    build(subject, ProblemVariations.within(exact, epsilon), construction, seed)
                            .ifPresent(model -> compare(construction, StoredModel.from(model), epsilon, seed));
                }
            }
            for (String addresses : ADDRESSES) {
                String series = construction + ", " + addresses;
                curves.add(runs.sloped(series, "tokens", ROUNDING, OptionalDouble.empty()));
                byWeight.add(runs.sloped(
                        series, "largestWeight", ROUNDING, OptionalDouble.of(addresses.equals(ANGULAR) ? 1 : 0)));
            }
            Series allowed = runs.means(construction + ", " + ANGULAR, "tokens", "epsilon");
            curves.add(new Series("ε of " + construction, Series.Style.GUIDE, allowed.xs(), allowed.ys()));
        }
        Axis rounding = Axis.logarithmic("largest rounding");
        return runs.findings(
                "Angular and integer token addresses",
                List.of(new Section(
                        "Rounding",
                        ProblemVariations.describe(problem)
                                + "Each circuit is laid out twice as a narrow transformer, and run"
                                + " layer by layer in float64 at " + POINTS + " points. Rounding is the largest"
                                + " difference from the circuit's own value. To tell neighbouring tokens apart, a head"
                                + " needs weights that grow quickly with their number. An angle is rounded, so the"
                                + " error should grow in proportion to the largest weight. Integer addresses cancel"
                                + " exactly, whatever the weights, and leave only ordinary rounding. A network is"
                                + " useless once its rounding passes ε.",
                        List.of(
                                new Chart.Curves("Against tokens", Axis.logarithmic("tokens"), rounding, curves),
                                new Chart.Curves(
                                        "Against weight", Axis.logarithmic("largest weight"), rounding, byWeight)))));
    }

    private void compare(String construction, StoredModel model, double epsilon, int seed) {
        double[][] points = LabelledInputs.random(laboratory.function(problem), POINTS, new SplittableRandom(seed))
                .inputs();
        LabelledInputs circuit = new LabelledInputs(points, model.predict(points));
        for (String addresses : ADDRESSES) {
            Backbone.Lowering lowering = laboratory
                    .backbone(BACKBONE, Spec.EMPTY.with("addresses", addresses))
                    .lower(model.circuit(), model.contents().inputRanges(), model.activation());
            Network network = lowering.network();
            double rounding = circuit.largestError(laboratory
                    .workers()
                    .map(List.of(points), point -> LiteralEvaluator.evaluate(network, point))
                    .toArray(double[][]::new));
            long tokens = (long) lowering.details().get("tokens").number();
            RunLog.RunRecord run = runs.add(construction + ", " + addresses)
                    .with("epsilon", epsilon)
                    .with("seed", seed)
                    .with("tokens", tokens)
                    .with("largestWeight", lowering.size().largestWeight());
            if (Double.isFinite(rounding)) {
                run.with(ROUNDING, rounding);
            } else {
                runs.omit(
                        construction + ", " + addresses + " at " + Wording.count(tokens) + " tokens",
                        "The network overflows float64.");
            }
        }
    }
}
