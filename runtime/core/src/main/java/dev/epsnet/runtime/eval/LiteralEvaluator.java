package dev.epsnet.runtime.eval;

import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;

/** The forward pass, one layer and one neuron at a time. It is the reference for everything faster. */
public final class LiteralEvaluator {
    private LiteralEvaluator() {}

    public static double[] evaluate(Network network, double[] point) {
        double[] values = point;
        for (Layer layer : network.layers()) {
            values = layer instanceof SparseAffine affine
                    ? apply(affine, values)
                    : apply((Layer.Activate) layer, values);
        }
        return values;
    }

    private static double[] apply(SparseAffine layer, double[] values) {
        double[] sums = new double[layer.rows()];
        for (int row = 0; row < sums.length; row++) {
            double sum = 0;
            for (int entry = layer.start(row); entry < layer.end(row); entry++) {
                sum += layer.weight(entry) * values[layer.column(entry)];
            }
            sums[row] = sum + layer.bias(row);
        }
        return sums;
    }

    private static double[] apply(Layer.Activate layer, double[] values) {
        double[] activated = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            activated[i] = layer.activation().value(values[i]);
        }
        return activated;
    }
}
