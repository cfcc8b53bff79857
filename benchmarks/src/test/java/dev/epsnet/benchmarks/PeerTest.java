package dev.epsnet.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A comparison means something only if the peer does all its work. */
class PeerTest {
    @Test
    void itHasTheWeightsOfFourLayersOf64() {
        assertThat(PeerPerceptron.random(3, 1).layers().stream()
                        .mapToInt(layer -> layer.weights().length + layer.biases().length)
                        .sum())
                .isEqualTo(12_801);
    }

    @Test
    void aTimedCallComputesIt(@TempDir Path folder) throws Exception {
        PeerPerceptron peer = PeerPerceptron.random(3, 2);
        double[][] points = {{0.1, -0.7, 0.4}, {1, 2, -3}};
        try (OnnxSession session = new OnnxSession(Files.write(folder.resolve("peer.onnx"), peer.toOnnx()), 1)) {
            OnnxSession.BatchCall call = session.prepare(points);
            session.run(call);
            float[][] values = (float[][])
                    Iterables.getOnlyElement(call.outputs().values()).getValue();
            for (int i = 0; i < points.length; i++) {
                assertThat(new double[] {values[i][0], values[i][1]})
                        .containsExactly(byHand(peer, points[i]), within(1e-4));
            }
        }
    }

    private static double[] byHand(PeerPerceptron peer, double[] point) {
        double[] inputs = point;
        double[] sums = point;
        for (PeerPerceptron.PerceptronLayer layer : peer.layers()) {
            double[] given = inputs;
            int width = layer.biases().length;
            sums = IntStream.range(0, width)
                    .mapToDouble(neuron -> layer.biases()[neuron]
                            + IntStream.range(0, given.length)
                                    .mapToDouble(input -> given[input] * layer.weights()[input * width + neuron])
                                    .sum())
                    .toArray();
            inputs = Arrays.stream(sums).map(sum -> Math.max(0, sum)).toArray();
        }
        return sums;
    }
}
