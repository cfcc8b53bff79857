package dev.epsnet.studies;

import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Tolerance;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.FunctionClass;
import dev.epsnet.runtime.Manifolds;
import dev.epsnet.runtime.internal.plugin.ExtensionReference;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Size and depth against the tolerance, for each construction. */
final class RateExperiment extends Experiment {
    /** Its second derivative jumps, so it is no smoother than its class says. */
    private static final Problem USUAL = Problem.on(Manifolds.box(Manifolds.range("x", 0, 1)))
            .target("max(x - 0.6/sqrt(2), 0)^2/2")
            .functionClass("sobolev:2")
            .option("norm", 1)
            .epsilon(1e-4);

    /** The same ridge, for the construction that is meant for curved manifolds, sized by its theorem. */
    private static final Problem ON_CIRCLE = Problem.on(Manifolds.sphere(1))
            .target("max(x1 - 0.6/sqrt(2), 0)^2/2")
            .functionClass("sobolev:2")
            .option("budget", "overlap");

    private static final String GRID = "taylor-grid";
    private static final String ATLAS = "taylor-atlas";
    /** Tolerances that no user asked for stop short of this size, which keeps the study quick. */
    private static final long QUICK_WEIGHTS = 1_500_000;

    private static final int DECADES = 3;
    private static final String EPSILON = "epsilon";
    private static final String WEIGHTS = "weights";

    private final Optional<FunctionClass> functionClass;
    private final List<Double> epsilons;
    private final List<Series> sizes = new ArrayList<>();
    private final List<Series> depths = new ArrayList<>();

    RateExperiment(Laboratory laboratory, Plan plan) {
        super(laboratory, plan, USUAL);
        this.functionClass = laboratory.functionClass(problem);
        this.epsilons = plan.epsilons().isEmpty() ? ProblemVariations.ladder(problem, DECADES) : plan.epsilons();
    }

    @Override
    Findings run() {
        for (String construction : constructions(isOnBox() ? GRID : ATLAS, "bumps", "compact", "compose")) {
            measure(construction, problem, construction);
        }
        if (plan.given().isEmpty()) {
            measure(ATLAS + " on a circle", ON_CIRCLE, ATLAS);
        }
        Optional<Series> bound = lowerBound();
        List<Series> guides = bound.map(List::of).orElseGet(this::slopeGuide);
        sizes.addAll(guides);
        Axis tolerance = Axis.logarithmic("tolerance ε");
        List<Section> sections = new ArrayList<>(List.of(new Section(
                "Size and depth",
                ProblemVariations.describe(problem)
                        + "For smoothness s in d dimensions the theorems give ε^(-d/s) weights times a logarithm, which"
                        + " steepens the measured slope, and a depth that grows as log(1/ε). Bumps use a smoothness of"
                        + " at most 1. A construction that adapts to its target can do far better than its class."
                        + (bound.isPresent()
                                ? " The dashed line bounds the parameters of any scheme that depends continuously on"
                                        + " its target and serves the whole class. It says nothing about one target,"
                                        + " so a network may lie below it, and none here is shown to be optimal."
                                : ""),
                List.of(
                        new Chart.Curves("Weights against tolerance", tolerance, Axis.logarithmic(WEIGHTS), sizes),
                        new Chart.Curves("Depth against tolerance", tolerance, Axis.linear("layers"), depths)))));
        if (plan.given().isEmpty()) {
            sections.addAll(new ConvergenceOrders(laboratory, runs).sections());
        }
        return runs.findings("Size against tolerance", sections);
    }

    private void measure(String series, Problem subject, String construction) {
        descend(series, subject, construction);
        sizes.add(runs.sloped(series, EPSILON, WEIGHTS, predicted(construction)));
        depths.add(runs.means(series, EPSILON, "depth"));
    }

    private boolean isOnBox() {
        return problem.spec().get("manifold").get("type").text().equals("box");
    }

    /** Builds for each tolerance in turn, until one is refused or plainly would be. */
    private void descend(String series, Problem start, String construction) {
        long limit = plan.epsilons().isEmpty() ? QUICK_WEIGHTS : MOST_WEIGHTS;
        for (double epsilon : epsilons) {
            reach(series, epsilon, epsilons);
            String subject = series + " from ε = " + Wording.number(epsilon);
            if (PowerLaw.through(runs.means(series, EPSILON, WEIGHTS))
                    .filter(law -> law.at(epsilon) > limit)
                    .isPresent()) {
                runs.omit(subject, "Its trend passes " + Wording.count(limit) + " weights.");
                return;
            }
            for (int seed : seeds(1)) {
                Optional<Model> model = build(subject, ProblemVariations.within(start, epsilon), construction, seed);
                if (model.isEmpty()) {
                    return;
                }
                runs.add(series).with(EPSILON, epsilon).with("seed", seed).withSizeOf(model.get());
            }
        }
    }

    /** Only the papers' constructions have a theorem. */
    private OptionalDouble predicted(String construction) {
        int dimension = domain.dimension();
        return switch (ExtensionReference.of(construction).name()) {
            case GRID, ATLAS ->
                functionClass.stream()
                        .mapToDouble(smooth -> -smooth.rate(dimension))
                        .findAny();
            case "bumps" ->
                OptionalDouble.of(-dimension
                        / Math.min(
                                1, functionClass.map(FunctionClass::smoothness).orElse(1.0)));
            default -> OptionalDouble.empty();
        };
    }

    /** The bound, where it applies: to absolute errors in a ball of known norm and whole order, on the unit cube. */
    private Optional<Series> lowerBound() {
        boolean isUnitCube = isOnBox() && domain.piece(0).box().stream().allMatch(new Interval(0, 1)::equals);
        boolean isAbsolute =
                ProblemVariations.within(problem, 1).tolerances().stream().noneMatch(Tolerance::relative);
        double[] tolerances = epsilons.stream().mapToDouble(Double::doubleValue).toArray();
        return functionClass
                .filter(smooth -> isUnitCube
                        && isAbsolute
                        && smooth.norm().isPresent()
                        && smooth.smoothness() == smooth.degree() + 1
                        && smooth.smoothness() <= ParameterLowerBound.HIGHEST_ORDER)
                .map(smooth -> new Series(
                        ParameterLowerBound.NAME,
                        Series.Style.GUIDE,
                        tolerances,
                        Arrays.stream(tolerances)
                                .map(epsilon -> ParameterLowerBound.parameters(
                                        domain.dimension(),
                                        smooth.degree() + 1,
                                        epsilon / smooth.norm().orElseThrow()))
                                .toArray()));
    }

    private List<Series> slopeGuide() {
        return functionClass.stream()
                .flatMap(smooth -> sizes.stream()
                        .flatMap(size -> PowerLaw.guide(size, -smooth.rate(domain.dimension())).stream())
                        .limit(1))
                .toList();
    }
}
