package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.network.Rectifier;
import java.util.ArrayList;
import java.util.List;

/** A weighted sum of values in the previous layer, about to become a neuron. */
final class Row {
    private final List<Term> terms = new ArrayList<>(4);
    private double bias;

    Row(double bias) {
        this.bias = bias;
    }

    /** The row that starts as a copy of one value. */
    static Row reading(Tap tap) {
        Row row = new Row(0);
        row.add(tap, 1);
        return row;
    }

    void add(Tap tap, double weight) {
        terms.add(new Term(tap, weight));
        bias += weight * tap.rectifier().constant();
    }

    /** Draws one real neuron for each unit of the rectifier, each reading every unit of every term. */
    Tap draw(Canvas canvas, int layer, double extraBias, Rectifier rectifier) {
        int last = 0;
        for (Rectifier.Unit unit : rectifier.units()) {
            for (Term term : terms) {
                int position = term.tap().position();
                for (Rectifier.Unit source : term.tap().rectifier().units()) {
                    canvas.addWeight(layer, position++, unit.scale() * term.weight() * source.weight());
                }
            }
            last = canvas.endNeuron(layer, unit.scale() * (bias + extraBias) + unit.shift());
        }
        return new Tap(last + 1 - rectifier.units().size(), rectifier);
    }

    private record Term(Tap tap, double weight) {}
}
