package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.network.Rectifier;
import java.util.ArrayList;
import java.util.List;

/** A weighted sum of values in the previous layer, about to become a neuron. */
final class WeightRow {
    private final List<WeightedTap> terms = new ArrayList<>(4);
    private double bias;

    WeightRow(double bias) {
        this.bias = bias;
    }

    /** The row that starts as a copy of one value. */
    static WeightRow reading(LayerTap tap) {
        WeightRow row = new WeightRow(0);
        row.add(tap, 1);
        return row;
    }

    void add(LayerTap tap, double weight) {
        terms.add(new WeightedTap(tap, weight));
        bias += weight * tap.rectifier().constant();
    }

    /** Emits one real neuron for each unit of the rectifier, each reading every unit of every term. */
    LayerTap emit(NeuronSink sink, int layer, double extraBias, Rectifier rectifier) {
        int last = 0;
        for (Rectifier.Unit unit : rectifier.units()) {
            for (WeightedTap term : terms) {
                int position = term.tap().position();
                for (Rectifier.Unit source : term.tap().rectifier().units()) {
                    sink.addWeight(layer, position++, unit.scale() * term.weight() * source.weight());
                }
            }
            last = sink.endNeuron(layer, unit.scale() * (bias + extraBias) + unit.shift());
        }
        return new LayerTap(last + 1 - rectifier.units().size(), rectifier);
    }

    private record WeightedTap(LayerTap tap, double weight) {}
}
