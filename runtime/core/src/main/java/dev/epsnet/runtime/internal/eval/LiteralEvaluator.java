package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.manifolds.linalg.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/** The forward pass, one layer and one neuron at a time. It is the reference for everything faster. */
public final class LiteralEvaluator {
    private LiteralEvaluator() {}

    public static double[] evaluate(Network network, double[] point) {
        return apply(network.layers(), point, 1);
    }

    /** Runs the layers on that many vectors, whose entries alternate in the array. */
    private static double[] apply(List<Layer> layers, double[] given, int vectors) {
        double[] values = given;
        for (Layer layer : layers) {
            if (layer instanceof SparseAffine affine) {
                values = apply(affine, values, vectors);
            } else if (layer instanceof Layer.Activate activate) {
                values = apply(activate.activation(), values);
            } else if (layer instanceof Layer.FeedForward block) {
                values = MathArrays.ebeAdd(values, apply(block.layers(), values, block.tokens()));
            } else {
                values = apply((Attention) layer, values);
            }
        }
        return values;
    }

    private static double[] apply(SparseAffine layer, double[] values, int vectors) {
        double[] sums = new double[layer.rows() * vectors];
        for (int row = 0; row < layer.rows(); row++) {
            for (int vector = 0; vector < vectors; vector++) {
                sums[row * vectors + vector] = sum(layer, row, values, vector, vectors);
            }
        }
        return sums;
    }

    private static double sum(SparseAffine layer, int row, double[] values, int vector, int vectors) {
        double sum = 0;
        for (int entry = layer.start(row); entry < layer.end(row); entry++) {
            sum += layer.weight(entry) * values[layer.column(entry) * vectors + vector];
        }
        return sum + layer.bias(row);
    }

    private static double[] apply(Activation activation, double[] values) {
        double[] activated = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            activated[i] = activation.value(values[i]);
        }
        return activated;
    }

    /** A head with a link runs on that pair alone. All pairs would cost the square of the tokens for each head. */
    private static double[] apply(Attention layer, double[] values) {
        double[] sources = layer.memory().map(Attention.Memory::values).orElse(values);
        int[] allTokens = IntStream.range(0, layer.tokens()).toArray();
        int[] allSources = layer.memory()
                .map(memory -> IntStream.range(0, memory.tokens()).toArray())
                .orElse(allTokens);
        double[] results = values.clone();
        for (Attention.Head head : layer.heads()) {
            int[] attended = head.link().map(link -> new int[] {link.source()}).orElse(allSources);
            double[][] keys = rows(head.key(), sources, attended, allSources.length);
            double[][] offered = rows(head.value(), sources, attended, allSources.length);
            for (int token : head.link().map(link -> new int[] {link.token()}).orElse(allTokens)) {
                double[] weights = new double[attended.length];
                for (int row = 0; row < keys.length; row++) {
                    Vectors.addTo(weights, sum(head.query(), row, values, token, allTokens.length), keys[row]);
                }
                for (int i = 0; i < attended.length; i++) {
                    weights[i] = layer.mask().allows(token, attended[i]) ? weights[i] : Double.NEGATIVE_INFINITY;
                }
                weigh(layer.weighting(), weights);
                for (int row = 0; row < offered.length; row++) {
                    results[head.written().get(row) * allTokens.length + token] += Vectors.dot(weights, offered[row]);
                }
            }
        }
        return results;
    }

    /** Each row of the map, at some of the tokens. */
    private static double[][] rows(SparseAffine map, double[] values, int[] chosen, int tokens) {
        double[][] rows = new double[map.rows()][chosen.length];
        for (int row = 0; row < rows.length; row++) {
            for (int i = 0; i < chosen.length; i++) {
                rows[row][i] = sum(map, row, values, chosen[i], tokens);
            }
        }
        return rows;
    }

    /** Turns scores into weights. */
    private static void weigh(Attention.Weighting weighting, double[] scores) {
        if (weighting == Attention.Weighting.RELU) {
            for (int i = 0; i < scores.length; i++) {
                scores[i] = Math.max(0, scores[i]);
            }
            return;
        }
        double highest = Arrays.stream(scores).max().orElseThrow();
        Arrays.setAll(scores, i -> Math.exp(scores[i] - highest));
        double total = Arrays.stream(scores).sum();
        Arrays.setAll(scores, i -> scores[i] / total);
    }
}
