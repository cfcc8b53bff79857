package dev.epsnet.approximators.compact;

import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import java.util.Optional;
import java.util.OptionalInt;

/** Covers the manifold with polynomial patches, from values of the target alone. */
public final class Compact implements Construction {
    static final int MAX_DIMENSION = 4;

    @Override
    public Optional<String> objection(Task task) {
        int dimension = task.manifold().dimension();
        return dimension <= MAX_DIMENSION
                ? Optional.empty()
                : Optional.of(
                        "it covers manifolds of up to " + MAX_DIMENSION + " dimensions, and this one has " + dimension);
    }

    @Override
    public Draft draft(Task task) {
        Optional<Frame> variables = Frame.ofParameters(task.manifold());
        if (variables.isPresent()) {
            return Atlas.grow(task, variables.get(), BoxRegion.whole(task));
        }
        Frame frame = Frames.choose(task);
        return Atlas.grow(task, frame, CloudRegion.whole(task, frame));
    }

    @Override
    public ProofMethod proofMethod() {
        return ProofMethod.CELLS;
    }

    @Override
    public OptionalInt automaticTurn() {
        return OptionalInt.of(20);
    }
}
