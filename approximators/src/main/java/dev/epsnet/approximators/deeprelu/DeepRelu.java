package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.approximators.sawtooth.Sawtooth;
import dev.epsnet.approximators.sawtooth.SawtoothProduct;
import java.util.List;
import java.util.Optional;

/** A strictly layered sparse network, in which each patch has its own neurons and each square is a sawtooth. */
public final class DeepRelu implements Backbone {
    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        Plan plan = Plan.whole(circuit, inputRanges, activation, true);
        return new Lowering() {
            @Override
            public NetworkSize size() {
                return hidden(plan);
            }

            @Override
            public Network network() {
                Canvas.Drawing drawing = new Canvas.Drawing(plan.size().depth());
                plan.draw(drawing, 0, Tap.numbered(circuit.inputs()));
                return drawing.network(circuit.inputs(), activation);
            }

            @Override
            public Optional<Deviations> deviations() {
                return Optional.of(plan.deviations());
            }
        };
    }

    @Override
    public Kernel square(Op.Square square) {
        return Sawtooth.of(square).kernel();
    }

    @Override
    public PairKernel product(Op.Product product) {
        return SawtoothProduct.of(product.tolerance()).kernel();
    }

    @Override
    public NetworkSize sizeBound(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return hidden(Plan.whole(circuit, inputRanges, activation, false));
    }

    /** The size, less the neurons of the last layer. */
    private static NetworkSize hidden(Plan whole) {
        NetworkSize all = whole.size();
        return new NetworkSize(all.weights(), all.neurons() - whole.results().size(), all.depth(), all.largestWeight());
    }
}
