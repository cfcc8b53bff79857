package dev.epsnet.backbones.deeprelu;

import static dev.epsnet.api.number.Precision.FLOAT32;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import java.util.List;

/** Bounds on rounding in float32. Unlike in float64 they decide what can be built, so each operation is counted. */
final class Float32Rounding {
    private Float32Rounding() {}

    /** What a sum can lose to weights and values that are too small for float32. It is infinite if any is too large. */
    static double underflow(Affine sum, List<GraphNeuron> neurons) {
        double sizes = 0;
        for (int term = 0; term < sum.size(); term++) {
            GraphNeuron source = neurons.get(sum.wire(term));
            sizes += source.rectifier().units().size() * (Math.abs(sum.weight(term)) + source.magnitude());
        }
        return sizes < Float.MAX_VALUE / 4 ? Rounding.inflate(Float.MIN_NORMAL * sizes) : Double.POSITIVE_INFINITY;
    }

    /**
     * The error in a plain ReLU neuron's sum, with its weights rounded and its terms added in any order.
     *
     * @param mayWait whether it may begin as a running sum, which starts from the larger of the bias and the negative
     *     terms' total, and gets the rest of the bias at the end
     */
    static double sumError(Affine sum, List<GraphNeuron> neurons, boolean mayWait) {
        double bias = sum.bias();
        double positive = 0;
        double negative = 0;
        double error = underflow(sum, neurons);
        for (int term = 0; term < sum.size(); term++) {
            Interval product = neurons.get(sum.wire(term)).range().times(sum.weight(term));
            positive += Math.max(0, product.high());
            negative += Math.max(0, -product.low());
            error += FLOAT32.error(roundings(sum.weight(term)), product.magnitude());
        }
        double start = mayWait ? Math.max(bias, Rounding.inflate(negative)) : Math.max(bias, 0);
        double rest = start - bias;
        error += FLOAT32.error(1, Math.max(start + rest, Math.abs(bias)));
        long additions = Math.max(0, sum.size() - 1L + (start > 0 ? 1 : 0) + (rest > 0 ? 1 : 0));
        double exact = Math.max(start + positive, rest + negative) + error;
        double partial = exact + FLOAT32.error(additions, exact);
        double inFloat64 = Rounding.error(sum.size() + 4L, Math.abs(bias) + positive + negative);
        return Rounding.inflate(error + (double) additions * halfUlp(partial) + inFloat64);
    }

    /** The error in rounding a number of at most that size. */
    private static double halfUlp(double magnitude) {
        return Math.scalb(1.0, Math.getExponent(magnitude) - 24) + Float.MIN_NORMAL;
    }

    /** How often a term is rounded: once for its weight and once for its product, unless those are exact. */
    private static int roundings(double weight) {
        if (Math.abs(weight) == Math.scalb(1.0, Math.getExponent(weight))) {
            return 0;
        }
        return FLOAT32.round(weight) == weight ? 1 : 2;
    }

    /** The range of an input once it is rounded. */
    static Interval rounded(Interval input) {
        return input.widen(FLOAT32.error(1, input.magnitude()));
    }

    /** A network's deviations, with the rounding of each input added to those of its wire. */
    record RoundedInputs(Deviations network, List<Interval> inputRanges) implements Deviations {
        @Override
        public Precision precision() {
            return FLOAT32;
        }

        @Override
        public double approximation(int wire) {
            return network.approximation(wire);
        }

        @Override
        public double rounding(int wire) {
            return wire < inputRanges.size()
                    ? Rounding.sumUp(
                            network.rounding(wire),
                            FLOAT32.error(1, inputRanges.get(wire).magnitude()))
                    : network.rounding(wire);
        }

        @Override
        public boolean keepsZero(int wire) {
            return network.keepsZero(wire);
        }

        @Override
        public double outputRounding(int output) {
            return network.outputRounding(output);
        }

        @Override
        public double gap(int op) {
            return network.gap(op);
        }

        @Override
        public Deviations body(int op, int body) {
            return network.body(op, body);
        }
    }
}
