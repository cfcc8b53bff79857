package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Construction;
import dev.epsnet.proof.ProofPlan;
import dev.epsnet.runtime.internal.plugin.ChosenExtension;

/**
 * A draft, with its network planned.
 *
 * @param refinements how many attempts came before it
 */
record CandidateNetwork(
        ChosenExtension<Construction> construction,
        Construction.Draft draft,
        Circuit circuit,
        Backbone.Lowering lowering,
        int refinements) {
    long weights() {
        return lowering.size().weights();
    }

    ProofPlan proofPlan() {
        return new ProofPlan(construction.extension().proofMethod(), draft.derivation());
    }
}
