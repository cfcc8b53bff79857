package dev.epsnet.constructions.compose;

import dev.epsnet.api.spi.Construction;
import dev.epsnet.api.spi.Task;
import dev.epsnet.manifolds.geometry.TargetFunction;
import dev.epsnet.proof.rewrite.FormulaSimplifier;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One block for each nonlinear node of the formula. The size follows the formula's length and not the dimension, and
 * creases cost nothing, since ReLUs compute {@code abs}, {@code min} and {@code max} exactly.
 */
public final class ComposeConstruction implements Construction {

    @Override
    public Optional<String> objection(Task task) {
        return task.manifold().thickness() > 0
                ? Optional.of("on a tube the target is no formula in the inputs; compact and bumps take a tube")
                : FormulaSimplifier.objection(new TargetFunction(task));
    }

    @Override
    public boolean followsConstraints() {
        return true;
    }

    @Override
    public Draft draft(Task task) {
        return new ComposedDraft(task);
    }

    @Override
    public ProofMethod proofMethod() {
        return ProofMethod.NODES;
    }

    @Override
    public OptionalInt automaticTurn() {
        return OptionalInt.of(10);
    }
}
