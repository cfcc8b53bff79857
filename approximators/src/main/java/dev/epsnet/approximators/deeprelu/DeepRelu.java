package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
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
        return new Planned(circuit, inputRanges, new Material(activation, Precision.FLOAT64), true);
    }

    @Override
    public Optional<Lowering> lowerForFloat32(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return Optional.of(new Planned(circuit, inputRanges, new Material(activation, Precision.FLOAT32), true));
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
        return new Planned(circuit, inputRanges, new Material(activation, Precision.FLOAT64), false).size();
    }

    private record Planned(Plan plan, List<Interval> inputRanges, Material material) implements Lowering {
        Planned(Circuit circuit, List<Interval> inputRanges, Material material, boolean readsRows) {
            this(Plan.whole(circuit, inputRanges, material, readsRows), inputRanges, material);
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
            Canvas.Drawing drawing = new Canvas.Drawing(plan.size().depth());
            plan.draw(drawing, 0, Tap.numbered(inputRanges.size()));
            return drawing.network(inputRanges.size(), material.activation());
        }

        @Override
        public Optional<Deviations> deviations() {
            return Optional.of(
                    material.precision() == Precision.FLOAT32
                            ? new Float32.RoundedInputs(plan.deviations(), inputRanges)
                            : plan.deviations());
        }

        @Override
        public Optional<List<Long>> widths() {
            return Optional.of(Outline.widths(plan, inputRanges.size()));
        }

        @Override
        public Optional<List<List<Interval>>> neuronRanges() {
            return Optional.of(Outline.ranges(plan, inputRanges.size()));
        }
    }
}
