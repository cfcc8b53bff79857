package dev.epsnet.studies;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.manifolds.geometry.ManifoldDomain;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One running of a study. */
abstract class Experiment {
    static final long MOST_WEIGHTS = 20_000_000;

    final Laboratory laboratory;
    final Plan plan;
    final Problem problem;
    final ManifoldDomain domain;
    final RunLog runs = new RunLog();

    /** Refuses a faulty problem before any work. */
    Experiment(Laboratory laboratory, Plan plan, Problem usual) {
        this.laboratory = laboratory;
        this.plan = plan;
        this.problem = plan.problemOr(usual);
        this.domain = laboratory.function(problem).domain();
    }

    abstract Findings run();

    /** The plan's constructions, or else those. An unknown name is refused at once. */
    final List<String> constructions(String... usual) {
        List<String> names = Plan.or(plan.constructions(), List.of(usual));
        names.forEach(name -> ProblemVariations.by(laboratory.catalog(), problem, name));
        return names;
    }

    final List<Integer> seeds(int usual) {
        return IntStream.range(0, plan.seeds().orElse(usual)).boxed().toList();
    }

    /** The model, unless its build is refused. {@code subject} names the run for users. */
    final Optional<Model> build(String subject, Problem variant, String construction, int seed) {
        return runs.attempt(
                subject,
                () -> laboratory
                        .epsnet()
                        .build(
                                ProblemVariations.by(laboratory.catalog(), variant, construction),
                                BuildOptions.DEFAULTS
                                        .withMaxWeights(MOST_WEIGHTS)
                                        .withSeed(seed)));
    }

    /** Reports that work has reached that step of a stage. */
    final <T> void reach(String stage, T step, List<T> steps) {
        laboratory.progress().report(stage, (double) steps.indexOf(step) / steps.size());
    }

    /** The plan's numbers of inputs; or else those, each raised to what the manifold needs. */
    final List<Integer> ambients(Integer... usual) {
        int least = domain.manifold().coordinates().size();
        return Plan.or(
                plan.ambients(),
                List.of(usual).stream()
                        .map(count -> Math.max(count, least))
                        .distinct()
                        .toList());
    }
}
