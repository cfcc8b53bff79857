package dev.epsnet.runtime.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.Collisions;
import dev.epsnet.manifolds.geometry.Singularities;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.model.Contents;
import dev.epsnet.runtime.model.StoredModel;
import dev.epsnet.runtime.plugin.Chosen;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds a model: refuses an ill-posed problem, holds a contest of constructions, and explains a failure. */
public final class Compiler {
    private final Resolver resolver;

    public Compiler(Resolver resolver) {
        this.resolver = resolver;
    }

    public Model compile(Problem problem, BuildOptions options) {
        Job job = resolver.resolve(problem, options);
        Task task = job.task();
        Scale scale = examined(task);
        Certifier certifier = new Certifier(job, scale, options);
        Contest contest = new Contest(job, certifier);
        try {
            scale.requireResolvable(task);
            Contest.Winner winner = contest.run(task);
            Candidate candidate = winner.candidate();
            Contents contents = new Contents(
                    Problem.from(problem.spec()),
                    task.target().outputs(),
                    job.recipe(
                            candidate.construction(),
                            details(
                                            candidate.draft(),
                                            part -> certifier
                                                    .lower(part.circuit(), part.inputRanges())
                                                    .size())
                                    .withAll(candidate.lowering().details())),
                    candidate.circuit(),
                    certifier.inputRanges(),
                    candidate.lowering().size(),
                    winner.certificate());
            return new StoredModel(
                    contents,
                    task.manifold(),
                    job.backbone().extension(),
                    job.activation().extension(),
                    task.workers());
        } catch (Contest.Uncertified failure) {
            throw new OutOfReachException(failure.getMessage(), failure);
        } catch (OutOfReachException refusal) {
            throw new OutOfReachException(refusal.getMessage() + " " + Reach.describe(task, scale, contest), refusal);
        } catch (OutOfMemoryError exhausted) {
            throw new OutOfReachException(
                    "The build needs more than the "
                            + Wording.count(Runtime.getRuntime().maxMemory() >> 20)
                            + " MB that Java has. Raise that with -Xmx, or choose a larger epsilon.",
                    exhausted);
        }
    }

    /** The size of the problem's network. A construction that cannot foresee it has to find it. */
    public DryRun dryRun(Problem problem, BuildOptions options) {
        Job job = resolver.resolve(problem, options.withMaxWeights(Long.MAX_VALUE));
        Chosen<Construction> construction = job.constructions().get(0);
        if (job.constructions().size() > 1 || !construction.extension().foreseesSize(job.task())) {
            Model model = compile(problem, options);
            return new DryRun(
                    model.size().weights(), model.size().neurons(), model.size().depth(), true, model.recipe());
        }
        Certifier certifier = new Certifier(job, examined(job.task()), options);
        Construction.Draft draft = construction.extension().draft(certifier.budgeted(job.task()));
        NetworkSize size = certifier.sizeBound(draft.circuit(), certifier.inputRanges());
        Spec details = details(draft, part -> certifier.sizeBound(part.circuit(), part.inputRanges()));
        return new DryRun(size.weights(), size.neurons(), size.depth(), false, job.recipe(construction, details));
    }

    /** Builds for another target, with every option held at the value that was chosen for the model. */
    public Model retarget(Model model, UnaryOperator<Problem> target) {
        Recipe recipe = model.recipe();
        Problem problem = Problem.from(model.problem().spec().keeping(key -> !key.equals("target")))
                .construction(recipe.construction().name());
        for (Recipe.Choice choice : Stream.concat(Stream.of(recipe.construction()), recipe.functionClass().stream())
                .toList()) {
            for (Map.Entry<String, Spec> chosen : recipe.details()
                    .keeping(choice.options().entries()::containsKey)
                    .entries()
                    .entrySet()) {
                boolean wasGiven = problem.options().find(chosen.getKey()).isPresent();
                problem = wasGiven ? problem : problem.option(chosen.getKey(), chosen.getValue());
            }
        }
        Model changed = compile(target.apply(problem), BuildOptions.DEFAULTS.withMaxWeights(Long.MAX_VALUE));
        if (!changed.circuit().isWiredLike(model.circuit())) {
            throw new BadInputException(
                    "The new target does not fit the model's wiring. It must have the same outputs, and the construction must be one whose wiring does not follow its target, such as taylor-grid.");
        }
        return changed;
    }

    /** Refuses a target that is undefined, immoderate or no function of the inputs. */
    private static Scale examined(Task task) {
        TargetFunction function = new TargetFunction(task);
        Singularities.refuse(function, task.tolerances());
        Scale scale = Scale.of(task);
        scale.requireModerate();
        scale.requirePreciseConstants(task);
        Collisions.refuse(function, task.tolerances());
        return scale;
    }

    private static Spec details(Construction.Draft draft, Function<Construction.Part, NetworkSize> counter) {
        Map<String, Long> weights = new LinkedHashMap<>();
        draft.parts()
                .forEach((name, part) -> weights.put(name, counter.apply(part).weights()));
        return weights.isEmpty() ? draft.details() : draft.details().with("partWeights", weights);
    }
}
