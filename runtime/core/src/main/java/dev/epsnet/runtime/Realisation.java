package dev.epsnet.runtime;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.spec.Spec;
import dev.epsnet.runtime.internal.eval.LiteralEvaluator;

/**
 * A circuit as a network.
 *
 * @param details what the backbone reports, such as a transformer's blocks, heads, tokens and width
 */
public record Realisation(Network network, NetworkSize size, Spec details) {
    /** The outputs, by running the network layer by layer. */
    public double[] at(double... inputs) {
        if (inputs.length != network.inputs()) {
            throw new BadInputException("The network takes " + Wording.count(network.inputs(), "input", "inputs")
                    + ", not " + inputs.length + ".");
        }
        return LiteralEvaluator.evaluate(network, inputs);
    }
}
