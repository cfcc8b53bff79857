package dev.epsnet.studies;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Stats;
import dev.epsnet.api.Dataset;
import dev.epsnet.api.FitOptions;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.eval.FastEvaluator;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** Squared error against the number of noisy samples. */
final class GeneralizationExperiment extends Experiment {
    private static final String BUMPS = "bumps";
    private static final List<String> LEARNERS = List.of(BUMPS, "fit");

    /** Weierstrass's function, which is ½-Hölder and no smoother at every scale that the samples resolve. */
    private static final Problem USUAL = Problem.on(Manifolds.tube(
                    Manifolds.parametric(
                            List.of(Manifolds.range("t", "0", "2*pi").periodic()), List.of("cos(t)", "sin(t)")),
                    0.3))
            .target(IntStream.range(0, 20)
                    .mapToObj(k -> "2^(-" + k + "/2)*cos(2^" + k + "*t + " + k + ")")
                    .collect(joining(" + ")))
            .functionClass("holder:0.5");

    private static final List<Integer> SAMPLES = List.of(1_000, 4_000, 16_000, 64_000);
    /** A fit takes far longer than an average. */
    private static final List<Integer> FIT_SAMPLES = List.of(250, 1_000, 4_000, 16_000);

    private static final int SEEDS = 2;
    private static final int TEST_POINTS = 10_000;
    /** The deviation of the labels' noise, as a fraction of the target's own. */
    private static final double NOISE = 0.5;
    /** On the unit circle, this gives 4√n anchors for a ½-Hölder target. */
    private static final double SPACING = Math.PI / 4;

    private final double smoothness;

    GeneralizationExperiment(Laboratory laboratory, Plan plan) {
        super(laboratory, plan, USUAL);
        this.smoothness =
                laboratory.functionClass(problem).map(FunctionClass::smoothness).orElse(1.0);
    }

    @Override
    Findings run() {
        List<String> learners = Plan.or(plan.constructions(), LEARNERS);
        if (!LEARNERS.containsAll(learners)) {
            throw new BadInputException("Only " + String.join(" and ", LEARNERS)
                    + " learn from samples, so this study takes no other construction.");
        }
        List<Series> curves = new ArrayList<>();
        for (String learner : learners) {
            List<Integer> counts = Plan.or(plan.samples(), learner.equals(BUMPS) ? SAMPLES : FIT_SAMPLES);
            for (int ambient : ambients(3, 16)) {
                String series = learner + " D=" + ambient;
                TargetFunction function = laboratory.function(ProblemVariations.placed(
                        problem, ambient, domain.manifold().thickness()));
                for (int count : counts) {
                    reach(series, count, counts);
                    for (int seed : seeds(SEEDS)) {
                        runs.attempt(
                                        series + " with " + Wording.count(count) + " samples",
                                        () -> squaredError(learner, function, count, seed))
                                .ifPresent(error -> runs.add(series)
                                        .with("ambient", ambient)
                                        .with("samples", count)
                                        .with("seed", seed)
                                        .with("squaredError", error));
                    }
                }
                curves.add(runs.sloped(series, "samples", "squaredError", OptionalDouble.of(predicted(learner))));
            }
        }
        curves.addAll(PowerLaw.guide(curves.get(0), predicted(learners.get(0))));
        return runs.findings(
                "Learning from noisy samples",
                List.of(new Section(
                        "Squared error against samples",
                        ProblemVariations.describe(problem) + "Each label has Gaussian noise of "
                                + Wording.number(NOISE)
                                + " times the target's own deviation. For smoothness α in d dimensions, the squared"
                                + " error should fall as n^(-2α/(2α+d)) with n samples, whatever the number D of inputs."
                                + " Here α is " + Wording.number(smoothness)
                                + ", of which bumps use at most 1, and d is "
                                + domain.dimension()
                                + ". Bumps, as a narrow transformer, are told the manifold and α, and"
                                + " average the labels near each anchor. Fit is told nothing. Errors are against the true values at "
                                + Wording.count(TEST_POINTS) + " fresh points.",
                        List.of(new Chart.Curves(
                                "Mean squared error",
                                Axis.logarithmic("samples n"),
                                Axis.logarithmic("mean squared error"),
                                curves)))));
    }

    private double smoothnessUsed(String learner) {
        return learner.equals(BUMPS) ? Math.min(1, smoothness) : smoothness;
    }

    private double predicted(String learner) {
        return -2 * smoothnessUsed(learner) / (2 * smoothnessUsed(learner) + domain.dimension());
    }

    /** Of the first output. */
    private double squaredError(String learner, TargetFunction function, int count, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        LabelledInputs test = LabelledInputs.random(function, TEST_POINTS, random.split());
        double[] truth = LabelledInputs.column(test.values(), 0);
        double deviation = Stats.of(truth).populationStandardDeviation();
        LabelledInputs samples = LabelledInputs.random(function, count, random.split());
        double[] labels = Arrays.stream(LabelledInputs.column(samples.values(), 0))
                .map(value -> value + NOISE * deviation * random.nextGaussian())
                .toArray();
        UnaryOperator<double[][]> network =
                learner.equals(BUMPS) ? bumps(function, samples.inputs(), labels) : fit(samples.inputs(), labels, seed);
        return Math.pow(MathArrays.distance(LabelledInputs.column(network.apply(test.inputs()), 0), truth), 2)
                / TEST_POINTS;
    }

    private UnaryOperator<double[][]> bumps(TargetFunction function, double[][] inputs, double[] labels) {
        double spacing = SPACING
                * ProblemVariations.length(domain)
                * Math.pow(labels.length, -1 / (2 * smoothnessUsed(BUMPS) + domain.dimension()));
        Backbone backbone = laboratory.backbone("narrow-transformer", Spec.EMPTY);
        BumpRegression regression = new BumpRegression(function.domain(), spacing, laboratory.workers());
        return new FastEvaluator(regression.fit(inputs, labels), backbone, laboratory.workers())::evaluate;
    }

    private UnaryOperator<double[][]> fit(double[][] inputs, double[] labels, int seed) {
        Dataset data = Dataset.of(Manifold.numbered(inputs[0].length), inputs).target("label", labels);
        return laboratory.epsnet().fit(data, FitOptions.DEFAULTS.withSeed(seed))::predict;
    }
}
