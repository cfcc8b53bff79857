package dev.epsnet.runtime.internal.eval;

import com.google.common.collect.Lists;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import java.util.Arrays;
import java.util.List;

/** The forward pass of a plain chain, with every input, weight, product and sum rounded to float32. */
public final class Float32Evaluator {
    private static final int MAX_LANES = 256;
    private static final int MAX_NUMBERS = 1 << 22;

    private Float32Evaluator() {}

    /** The outputs at each point. */
    public static double[][] evaluate(Network network, double[][] points) {
        int widest = network.layers().stream()
                .mapToInt(layer -> layer instanceof SparseAffine affine ? affine.rows() : 1)
                .max()
                .orElse(1);
        int lanes = Math.max(1, Math.min(MAX_LANES, MAX_NUMBERS / Math.max(1, widest)));
        return Lists.partition(List.of(points), lanes).stream()
                .flatMap(batch -> Arrays.stream(evaluate(network, batch)))
                .toArray(double[][]::new);
    }

    private static double[][] evaluate(Network network, List<double[]> points) {
        float[][] values = new float[network.inputs()][points.size()];
        for (int lane = 0; lane < points.size(); lane++) {
            for (int input = 0; input < values.length; input++) {
                values[input][lane] = (float) points.get(lane)[input];
            }
        }
        for (Layer layer : network.layers()) {
            if (layer instanceof SparseAffine affine) {
                values = sums(affine, values, points.size());
            } else {
                activate(((Layer.Activate) layer).activation(), values);
            }
        }
        double[][] results = new double[points.size()][values.length];
        for (int lane = 0; lane < results.length; lane++) {
            for (int output = 0; output < values.length; output++) {
                results[lane][output] = values[output][lane];
            }
        }
        return results;
    }

    private static float[][] sums(SparseAffine layer, float[][] values, int lanes) {
        float[][] sums = new float[layer.rows()][lanes];
        for (int row = 0; row < sums.length; row++) {
            float[] sum = sums[row];
            Arrays.fill(sum, (float) layer.bias(row));
            for (int entry = layer.start(row); entry < layer.end(row); entry++) {
                float weight = (float) layer.weight(entry);
                float[] source = values[layer.column(entry)];
                for (int lane = 0; lane < lanes; lane++) {
                    sum[lane] += weight * source[lane];
                }
            }
        }
        return sums;
    }

    private static void activate(Activation activation, float[][] values) {
        for (float[] row : values) {
            for (int lane = 0; lane < row.length; lane++) {
                row[lane] = (float) activation.value(row[lane]);
            }
        }
    }
}
