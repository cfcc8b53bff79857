package dev.epsnet.studies;

import dev.epsnet.api.Dataset;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.error.Wording;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** What noise in the inputs does to a network's error, and to the dimension that the inputs seem to have. */
final class NoiseExperiment extends Experiment {
    private static final Problem USUAL =
            Problem.on(Manifolds.sphere(2)).target("sin(3*x1) + x2*x3 + x2").epsilon(1e-2);

    /** As fractions of the reach. The last is also that at which the number of inputs varies. */
    private static final List<Double> RADII = List.of(0.03, 0.06, 0.12, 0.25, 0.5);

    private static final int ERROR_POINTS = 10_000;
    private static final int DIMENSION_POINTS = 2_000;
    /** The denoiser's tolerance, as a fraction of the reach. */
    private static final double DENOISED = 1e-2;

    private static final String RADIUS = "radius";
    private static final String AMBIENT = "ambient";
    private static final String ERROR = "error";

    private final Problem fixed;
    private final List<Double> radii;
    private final List<Integer> ambients;
    private final double length;
    private final Map<NetworkDesign, Optional<Model>> models = new HashMap<>();

    NoiseExperiment(Laboratory laboratory, Plan plan) {
        super(laboratory, plan, USUAL);
        Problem chosen = plan.atOneTolerance(problem);
        this.fixed = chosen.epsilon(ProblemVariations.tightestTolerance(chosen));
        this.length = ProblemVariations.length(
                laboratory.function(ProblemVariations.bare(problem)).domain());
        this.radii = RADII.stream().map(fraction -> fraction * length).toList();
        this.ambients = ambients(4, 16, 64);
    }

    @Override
    Findings run() {
        double widest = radii.get(radii.size() - 1);
        int middle = ambients.get(ambients.size() / 2);
        List<String> constructions = constructions("compact");
        List<Series> byRadius = new ArrayList<>();
        List<Series> byAmbient = new ArrayList<>();
        for (String construction : constructions) {
            for (boolean isForTube : List.of(true, false)) {
                String series = construction + (isForTube ? " for the tube" : " for the manifold");
                for (double radius : radii) {
                    reach(series, radius, radii);
                    measure(series + ", by radius", construction, middle, radius, isForTube);
                }
                for (int ambient : ambients) {
                    reach(series, ambient, ambients);
                    measure(series + ", by D", construction, ambient, widest, isForTube);
                }
                byRadius.add(runs.sloped(
                        series + ", by radius",
                        RADIUS,
                        ERROR,
                        isForTube ? OptionalDouble.empty() : OptionalDouble.of(1)));
                byAmbient.add(runs.sloped(
                        series + ", by D", AMBIENT, ERROR, isForTube ? OptionalDouble.of(0) : OptionalDouble.empty()));
            }
        }
        double epsilon = ProblemVariations.tightestTolerance(fixed);
        byRadius.add(Series.level("ε", radii.get(0), widest, epsilon));
        byAmbient.add(Series.level("ε", ambients.get(0), ambients.get(ambients.size() - 1), epsilon));
        Axis error = Axis.logarithmic("largest error");
        Section errors = new Section(
                "Error",
                ProblemVariations.describe(problem)
                        + "An input may lie anywhere in a tube around the manifold, and its value is"
                        + " the target's at the nearest point. A network built for the tube should stay within ε,"
                        + " whatever the radius and the number D of inputs. One built for a curved manifold alone errs in"
                        + " proportion to the radius, or worse. Each error is the largest at "
                        + Wording.count(ERROR_POINTS) + " points, half of them on the tube's wall.",
                List.of(
                        new Chart.Curves("Against radius, at D = " + middle, Axis.logarithmic(RADIUS), error, byRadius),
                        new Chart.Curves(
                                "Against inputs, at radius " + Wording.number(widest, 3),
                                Axis.logarithmic("inputs D"),
                                error,
                                byAmbient)));
        return runs.findings("Noisy inputs", List.of(errors, denoising(constructions.get(0), middle, widest)));
    }

    private void measure(String series, String construction, int ambient, double radius, boolean isForTube) {
        Problem inTube = ProblemVariations.placed(fixed, ambient, radius);

        String subject = series + " at radius " + Wording.number(radius, 3) + " and D = " + ambient;
        for (int seed : seeds(1)) {
            model(subject, new NetworkDesign(construction, ambient, isForTube ? radius : 0, seed))
                    .ifPresent(model -> {
                        LabelledInputs noisy = LabelledInputs.searching(
                                laboratory.function(inTube), ERROR_POINTS, new SplittableRandom(seed));
                        runs.add(series)
                                .with(RADIUS, radius)
                                .with(AMBIENT, ambient)
                                .with("seed", seed)
                                .with(ERROR, noisy.largestError(model.predict(noisy.inputs())))
                                .withSizeOf(model);
                    });
        }
    }

    /** What a network is built for. A radius of zero is the manifold alone. */
    private record NetworkDesign(String construction, int ambient, double radius, int seed) {}

    private Optional<Model> model(String subject, NetworkDesign design) {
        return models.computeIfAbsent(
                design,
                unbuilt -> build(
                        subject,
                        ProblemVariations.placed(fixed, design.ambient(), design.radius()),
                        design.construction(),
                        design.seed()));
    }

    /** One network, built for the widest tube, serves all the narrower ones. */
    private Section denoising(String construction, int ambient, double widest) {
        Problem nearestPoint = Problem.from(
                        ProblemVariations.placed(fixed, ambient, widest).spec().keeping(key -> !key.equals("target")))
                .epsilon(DENOISED * length);
        for (String coordinate : domain.manifold().coordinates()) {
            nearestPoint = nearestPoint.target("nearest " + coordinate, coordinate);
        }
        for (int seed : seeds(1)) {
            reach("denoising", seed, seeds(1));
            build("the denoiser", nearestPoint, construction, seed)
                    .ifPresent(denoiser -> radii.forEach(radius -> denoise(denoiser, ambient, radius, seed)));
        }
        return new Section(
                "Dimension before and after denoising",
                "The denoising network gives the coordinates of the nearest point. The dimension of "
                        + Wording.count(DIMENSION_POINTS) + " random points of the tube is estimated by maximum"
                        + " likelihood from 20 neighbours, first for its inputs and then for its outputs.",
                List.of(new Chart.Curves(
                        "Estimated dimension, at D = " + ambient,
                        Axis.logarithmic(RADIUS),
                        Axis.linear("dimension"),
                        List.of(
                                runs.sloped("before denoising", RADIUS, "dimension", OptionalDouble.empty()),
                                runs.sloped("after denoising", RADIUS, "dimension", OptionalDouble.of(0)),
                                Series.level("true dimension", radii.get(0), widest, domain.dimension())))));
    }

    private void denoise(Model denoiser, int ambient, double radius, int seed) {
        double[][] noisy = LabelledInputs.random(
                        laboratory.function(ProblemVariations.placed(fixed, ambient, radius)),
                        DIMENSION_POINTS,
                        new SplittableRandom(seed))
                .inputs();
        for (boolean isAfter : List.of(false, true)) {
            double[][] points = isAfter ? denoiser.predict(noisy) : noisy;
            Dataset data = Dataset.of(Manifold.numbered(points[0].length), points);
            runs.add(isAfter ? "after denoising" : "before denoising")
                    .with(RADIUS, radius)
                    .with(AMBIENT, ambient)
                    .with("seed", seed)
                    .with(
                            "dimension",
                            laboratory.epsnet().dimension(data, false).likelihood());
        }
    }
}
