package dev.epsnet.runtime.internal.compile;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Prices;
import dev.epsnet.api.spi.Realiser;
import dev.epsnet.api.spi.Workers;
import dev.epsnet.runtime.internal.eval.FastEvaluator;
import java.util.function.UnaryOperator;

/** Answers a construction's questions for the chosen backbone. */
record NetworkRealiser(Backbone backbone, Workers workers) implements Realiser {
    @Override
    public UnaryOperator<double[][]> function(Circuit circuit) {
        return new FastEvaluator(circuit, backbone, workers)::evaluate;
    }

    @Override
    public boolean wantsSharedWiring() {
        return backbone.wantsSharedWiring();
    }

    @Override
    public Prices prices() {
        return backbone.prices();
    }
}
