package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.spi.Backbone;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.List;
import java.util.Optional;

/** A strictly layered sparse network, in which each patch has its own neurons and each square is a sawtooth. */
public final class DeepReluBackbone implements Backbone {
    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return new DeepReluLowering(circuit, inputRanges, new NeuronType(activation, Precision.FLOAT64), true);
    }

    @Override
    public Optional<Lowering> lowerForFloat32(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return Optional.of(
                new DeepReluLowering(circuit, inputRanges, new NeuronType(activation, Precision.FLOAT32), true));
    }

    @Override
    public Kernel square(Op.Square square) {
        return SawtoothSquare.of(square).kernel();
    }

    @Override
    public PairKernel product(Op.Product product) {
        return SawtoothProduct.of(product.tolerance()).kernel();
    }

    @Override
    public NetworkSize sizeBound(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return new DeepReluLowering(circuit, inputRanges, new NeuronType(activation, Precision.FLOAT64), false).size();
    }

    private record DeepReluLowering(LayerPlan plan, List<Interval> inputRanges, NeuronType neuronType)
            implements Lowering {
        DeepReluLowering(Circuit circuit, List<Interval> inputRanges, NeuronType neuronType, boolean readsRows) {
            this(LayerPlan.whole(circuit, inputRanges, neuronType, readsRows), inputRanges, neuronType);
        }

        /** The plan's size, less the neurons of the last layer. */
        @Override
        public NetworkSize size() {
            NetworkSize all = plan.size();
            return new NetworkSize(
                    all.weights(), all.neurons() - plan.results().size(), all.depth(), all.largestWeight());
        }

        @Override
        public Network network() {
            NeuronSink.WeightSink sink = new NeuronSink.WeightSink(plan.size().depth());
            plan.emit(sink, 0, LayerTap.numbered(inputRanges.size()));
            return sink.network(inputRanges.size(), neuronType.activation());
        }

        @Override
        public Optional<Deviations> deviations() {
            return Optional.of(
                    neuronType.precision() == Precision.FLOAT32
                            ? new Float32Rounding.RoundedInputs(plan.deviations(), inputRanges)
                            : plan.deviations());
        }

        @Override
        public Optional<List<Long>> widths() {
            return Optional.of(LayerOutline.widths(plan, inputRanges.size()));
        }

        @Override
        public Optional<List<List<Interval>>> neuronRanges() {
            return Optional.of(LayerOutline.ranges(plan, inputRanges.size()));
        }
    }
}
