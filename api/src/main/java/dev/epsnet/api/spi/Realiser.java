package dev.epsnet.api.spi;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import java.util.function.UnaryOperator;

/** What a construction may ask of the backbone that will realise its circuit, without knowing which that is. */
public interface Realiser {
    /** What the circuit's network computes at many points. Only the rows of patches that open are asked for. */
    UnaryOperator<double[][]> function(Circuit circuit);

    /** Whether the patches of a {@link Gate.Nearest} should be one family with colours, and hold no further gate. */
    boolean wantsSharedWiring();

    /** See {@link Backbone#prices()}. */
    default Prices prices() {
        return Prices.SAWTOOTH;
    }
}
