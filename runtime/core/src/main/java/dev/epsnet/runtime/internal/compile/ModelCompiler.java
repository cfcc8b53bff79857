package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.DryRun;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.formula.RampPlan;
import dev.epsnet.api.formula.RampedProgram;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.CollisionSearch;
import dev.epsnet.manifolds.geometry.SingularitySearch;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.manifolds.geometry.UniqueRootCheck;
import dev.epsnet.proof.ramps.RampProof;
import dev.epsnet.runtime.internal.model.BuiltModel;
import dev.epsnet.runtime.internal.model.ModelContents;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds a model: refuses an ill-posed problem, selects a construction, and explains a failure. */
public record ModelCompiler(ProblemResolver resolver) {

    public Model compile(Problem problem, BuildOptions options) {
        ResolvedProblem resolved = resolver.resolve(problem, options);
        Task task = resolved.task();
        OutputScale scale = examined(task);
        NetworkCertifier certifier = new NetworkCertifier(resolved, scale, options);
        ToleranceAdvisor advisor = new ToleranceAdvisor(resolved, scale, options, certifier);
        try {
            scale.requireResolvable(task);
            ConstructionSelector.CertifiedCandidate winner =
                    new ConstructionSelector(resolved, certifier).run(task, advisor::hasOffer);
            CandidateNetwork candidate = winner.candidate();
            Spec details = details(
                            candidate.draft(),
                            part -> certifier
                                    .lower(part.circuit(), part.inputRanges())
                                    .size())
                    .withAll(candidate.lowering().details());
            ModelContents contents = new ModelContents(
                    task.target().outputs(),
                    resolved.recipe(candidate.construction(), details),
                    candidate.circuit(),
                    certifier.inputRanges(),
                    candidate.lowering().size(),
                    RampProof.forWritten(task.target(), winner.certificate()));
            return new BuiltModel(
                    contents,
                    Problem.from(problem.spec()),
                    candidate.proofPlan(),
                    task.target().ramped().map(RampedProgram::plan).orElse(RampPlan.NONE),
                    task.manifold(),
                    resolved.backbone().extension(),
                    resolved.activation().extension(),
                    task.workers());
        } catch (OutOfReachException refusal) {
            throw new OutOfReachException(
                    refusal.getMessage() + advisor.offer() + advisor.offerWithoutProof(), refusal);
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
        ResolvedProblem resolved = resolver.resolve(problem, options.withMaxWeights(Long.MAX_VALUE));
        ChosenExtension<Construction> construction = resolved.constructions().get(0);
        if (resolved.constructions().size() > 1 || !construction.extension().foreseesSize(resolved.task())) {
            Model model = compile(problem, options);
            return new DryRun(
                    model.size().weights(), model.size().neurons(), model.size().depth(), true, model.recipe());
        }
        NetworkCertifier certifier = new NetworkCertifier(resolved, examined(resolved.task()), options);
        Construction.Draft draft = construction.extension().draft(certifier.budgeted(resolved.task()));
        NetworkSize size = certifier.sizeBound(draft.circuit(), certifier.inputRanges());
        Spec details = details(draft, part -> certifier.sizeBound(part.circuit(), part.inputRanges()));
        return new DryRun(size.weights(), size.neurons(), size.depth(), false, resolved.recipe(construction, details));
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
    private static OutputScale examined(Task task) {
        TargetFunction function = new TargetFunction(task);
        UniqueRootCheck.require(function);
        SingularitySearch.refuse(function, task.tolerances());
        OutputScale scale = OutputScale.of(task);
        scale.requireModerate();
        scale.requirePreciseConstants(task);
        CollisionSearch.refuse(function, task.tolerances());
        return scale;
    }

    private static Spec details(Construction.Draft draft, Function<Construction.Part, NetworkSize> counter) {
        Map<String, Long> weights = new LinkedHashMap<>();
        draft.parts()
                .forEach((name, part) -> weights.put(name, counter.apply(part).weights()));
        return weights.isEmpty() ? draft.details() : draft.details().with("partWeights", weights);
    }
}
