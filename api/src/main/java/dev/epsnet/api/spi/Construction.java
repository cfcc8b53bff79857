package dev.epsnet.api.spi;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.domain.Site;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.Map;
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

    /**
     * Whether it takes a manifold that is {@linkplain dev.epsnet.api.domain.Manifold#isConstrained cut down}, outside
     * which the target may have no value. If not, it is never given one.
     */
    default boolean followsConstraints() {
        return false;
    }

    /** The kind of gate that its circuits hold, if they hold any. */
    default Class<? extends Gate> gate() {
        return Gate.Nearest.class;
    }

    /** Whether its first draft for the task is also its last, and costs little until the patches' rows are asked for. */
    default boolean foreseesSize(Task task) {
        return false;
    }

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

        /** An attempt of another form, for when this one's check is out of reach, as when it rounds too much. */
        default Optional<Draft> fallback() {
            return Optional.empty();
        }

        /** Places that a search for the worst error should not overlook, such as one in each small patch. */
        default List<Site> landmarks() {
            return List.of();
        }

        /** Facts about the circuit for users to read. One that is named like an option is the value chosen for it. */
        default Spec details() {
            return Spec.EMPTY;
        }

        /** What its {@link ProofMethod} must be told beyond the circuit. The model records it, and the proof checks it. */
        default Spec derivation() {
            return Spec.EMPTY;
        }

        /** Parts of the circuit whose sizes users may want to know, by name. */
        default Map<String, Part> parts() {
            return Map.of();
        }

        /** A conditional certificate that follows from the way in which the circuit was made, if there is one. */
        default Optional<Certificate> promise() {
            return Optional.empty();
        }
    }

    /** A part of a circuit, as a circuit of its own. */
    record Part(Circuit circuit, List<Interval> inputRanges) {}

    /** An argument that bounds a circuit's error. */
    enum ProofMethod {
        /** There is none, so the error is sampled. */
        NONE,
        /** Cell by cell over the manifold, for any circuit whose ranges can be shown to hold. */
        CELLS,
        /** Node by node along the formula, for a circuit with one block for each nonlinear operation. */
        NODES,
        /** By Taylor's theorem and the norm of the target in its class, for hats on a grid over a box. */
        TAYLOR
    }
}
