package dev.epsnet.proof;

import dev.epsnet.api.spec.Spec;
import dev.epsnet.api.spi.Construction;

/**
 * How a circuit is proved. A model records it, so that the proof can be repeated without the construction.
 *
 * @param derivation what the method must be told beyond the circuit; it is checked, not trusted
 */
public record ProofPlan(Construction.ProofMethod method, Spec derivation) {
    /** That of a circuit with no proof. */
    public static final ProofPlan NONE = new ProofPlan(Construction.ProofMethod.NONE, Spec.EMPTY);
}
