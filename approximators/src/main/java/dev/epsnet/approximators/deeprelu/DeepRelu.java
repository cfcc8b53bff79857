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
import java.util.List;
import java.util.Optional;

/** A strictly layered sparse network, in which each patch has its own neurons and each square is a sawtooth. */
public final class DeepRelu implements Backbone {
    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        Plan plan = Plan.whole(circuit, inputRanges, activation);
        return new Lowering() {
            @Override
            public NetworkSize size() {
                NetworkSize all = plan.size();
                return new NetworkSize(
                        all.weights(), all.neurons() - circuit.outputs().size(), all.depth(), all.largestWeight());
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
}
