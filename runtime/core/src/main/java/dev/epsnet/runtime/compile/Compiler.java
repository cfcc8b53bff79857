package dev.epsnet.runtime.compile;

import dev.epsnet.api.BuildOptions;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.Collisions;
import dev.epsnet.manifolds.geometry.Singularities;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.runtime.model.Contents;
import dev.epsnet.runtime.model.StoredModel;

/** Builds a model: refuses an ill-posed problem, holds a contest of constructions, and explains a failure. */
public final class Compiler {
    private final Resolver resolver;

    public Compiler(Resolver resolver) {
        this.resolver = resolver;
    }

    public Model compile(Problem problem, BuildOptions options) {
        Job job = resolver.resolve(problem, options);
        Task task = job.task();
        TargetFunction function = new TargetFunction(task);
        Singularities.refuse(function, task.tolerances());
        Scale scale = Scale.of(task);
        scale.requireModerate();
        Collisions.refuse(function, task.tolerances());
        Certifier certifier = new Certifier(job, scale, options.certificate());
        Contest contest = new Contest(job, certifier);
        try {
            scale.requireResolvable(task);
            Contest.Winner winner = contest.run(task);
            Candidate candidate = winner.candidate();
            Contents contents = new Contents(
                    Problem.from(problem.spec()),
                    task.target().outputs(),
                    new Recipe(
                            job.manifold(),
                            candidate.construction().choice(),
                            job.backbone().choice(),
                            job.activation().choice()),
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
}
