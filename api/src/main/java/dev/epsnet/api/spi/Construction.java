package dev.epsnet.api.spi;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A method that turns a task into a circuit. It knows nothing of the backbone that will realise it. */
public interface Construction {
    /** Why the method does not apply to the task, as a clause; or nothing if it does. */
    Optional<String> objection(Task task);

    /**
     * A first attempt, which is checked before anyone relies on it.
     *
     * @throws OutOfReachException if the tolerance cannot be met within the task's limit on weights
     */
    Draft draft(Task task);

    /** The argument by which its circuits can be proved. */
    default ProofMethod proofMethod() {
        return ProofMethod.NONE;
    }

    /**
     * Its turn when the choice is automatic, lowest first; or nothing to take no part. The best size so far becomes the
     * limit of those that follow, so quick methods should go first.
     */
    default OptionalInt automaticTurn() {
        return OptionalInt.empty();
    }

    /** A circuit that is meant to meet the tolerance. */
    interface Draft {
        Circuit circuit();

        /** Another attempt, given places where this one was not shown to be accurate; or nothing if there is none. */
        default Optional<Draft> refined(List<Site> misses) {
            return Optional.empty();
        }

        /** Places that a search for the worst error should not overlook, such as one in each small patch. */
        default List<Site> landmarks() {
            return List.of();
        }
    }

    /** An argument that bounds a circuit's error. */
    enum ProofMethod {
        /** There is none, so the error is sampled. */
        NONE,
        /** Cell by cell over the manifold, for clamps, polynomials and nested gates. */
        CELLS,
        /** Node by node along the formula, for a circuit with one block for each nonlinear operation. */
        NODES
    }
}
