package dev.epsnet.api.spi;

import dev.epsnet.api.Tolerance;
import dev.epsnet.api.domain.Manifold;
import dev.epsnet.api.domain.Target;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.util.List;
import java.util.Optional;

/**
 * A problem with its names resolved, as a construction receives it.
 *
 * @param tolerances one for each output
 * @param maxWeights about the size past which work should stop
 * @param seed the source of all random choices
 * @param maxProofWork the operations past which a proof that searches gives up; a billion take about a second
 */
public record Task(
        Manifold manifold,
        Target target,
        List<Tolerance> tolerances,
        Optional<FunctionClass> functionClass,
        long maxWeights,
        long seed,
        Realiser realiser,
        Workers workers,
        Progress progress,
        long maxProofWork) {
    public Task {
        tolerances = List.copyOf(tolerances);
    }

    /** A task whose proof has only the prover's own limits. */
    public Task(
            Manifold manifold,
            Target target,
            List<Tolerance> tolerances,
            Optional<FunctionClass> functionClass,
            long maxWeights,
            long seed,
            Realiser realiser,
            Workers workers,
            Progress progress) {
        this(
                manifold,
                target,
                tolerances,
                functionClass,
                maxWeights,
                seed,
                realiser,
                workers,
                progress,
                Long.MAX_VALUE);
    }

    public int outputs() {
        return tolerances.size();
    }

    public Task withTolerances(List<Tolerance> changed) {
        return new Task(
                manifold, target, changed, functionClass, maxWeights, seed, realiser, workers, progress, maxProofWork);
    }

    /** The same task with every tolerance multiplied by the factor. */
    public Task tightened(double factor) {
        return withTolerances(
                tolerances.stream().map(tolerance -> tolerance.times(factor)).toList());
    }

    /**
     * Stops work on a network that is plainly too large.
     *
     * @param estimate its size, which may be a tenth too high
     * @throws OutOfReachException if that is past the limit
     */
    public void requireAffordable(double estimate) {
        if (estimate > 1.1 * maxWeights) {
            throw new OutOfReachException(
                    "The network needs more than the limit of " + Wording.count(maxWeights) + " weights.");
        }
    }

    public Task withMaxWeights(long limit) {
        return new Task(
                manifold, target, tolerances, functionClass, limit, seed, realiser, workers, progress, maxProofWork);
    }

    public Task withMaxProofWork(long limit) {
        return new Task(
                manifold, target, tolerances, functionClass, maxWeights, seed, realiser, workers, progress, limit);
    }
}
