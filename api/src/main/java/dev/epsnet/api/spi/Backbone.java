package dev.epsnet.api.spi;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.Optional;

/** An architecture: how a circuit becomes a network. It knows nothing of the construction that made the circuit. */
public interface Backbone {
    /**
     * Plans the network, without allocating it.
     *
     * @param inputRanges where each input lies when the network's accuracy matters
     * @throws BadInputException if this backbone cannot realise such a circuit
     */
    Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation);

    /** What its networks compute for that square, which is what the fast evaluator must compute too. */
    Kernel square(Op.Square square);

    /** A function of one number, applied to many. */
    interface Kernel {
        /** Sets the first {@code count} results. The two arrays may be the same. */
        void apply(double[] arguments, double[] results, int count);
    }

    /** One circuit as a backbone realises it. */
    interface Lowering {
        NetworkSize size();

        /** Allocates the network. */
        Network network();

        /** Bounds on all its departures from the circuit. Without them nothing can be proved. */
        Optional<Deviations> deviations();
    }
}
