package dev.epsnet.runtime.internal.model;

import dev.epsnet.api.Certificate;
import dev.epsnet.api.Problem;
import dev.epsnet.api.Recipe;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.proof.ProofPlan;
import java.util.List;

/**
 * Everything that a model file holds.
 *
 * @param inputRanges the inputs for which the backbone lays the network out
 */
public record ModelContents(
        Problem problem,
        List<String> outputs,
        Recipe recipe,
        Circuit circuit,
        List<Interval> inputRanges,
        NetworkSize size,
        Certificate certificate,
        ProofPlan proof) {}
