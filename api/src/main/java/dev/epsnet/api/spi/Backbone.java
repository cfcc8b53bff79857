package dev.epsnet.api.spi;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spec.Spec;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** An architecture: how a circuit becomes a network. It knows nothing of the construction that made the circuit. */
public interface Backbone {
    /**
     * Plans the network, without allocating it.
     *
     * @param inputRanges where each input lies when the network's accuracy matters
     * @throws BadInputException if this backbone cannot realise such a circuit
     */
    Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation);

    /** A size that the network does not pass, found without asking for any patch's row if that is possible. */
    default NetworkSize sizeBound(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return lower(circuit, inputRanges, activation).size();
    }

    /** About what each part of a circuit costs in its networks, for constructions to choose the cheapest circuit. */
    default Prices prices() {
        return Prices.SAWTOOTH;
    }

    /** Whether it can realise gates of that kind. */
    default boolean realises(Class<? extends Gate> gate) {
        return true;
    }

    /** See {@link Realiser#wantsSharedWiring()}. */
    default boolean wantsSharedWiring() {
        return false;
    }

    /**
     * If its networks join these patches of a {@link Gate.Nearest} by a softmax of the scores and not by a maximum, the
     * factor on the scores. It must be so large that a closed patch has no weight.
     */
    default OptionalDouble softmaxSharpness(Op.Patches patches) {
        return OptionalDouble.empty();
    }

    /** What its networks compute for that product. By default, a quarter of the difference of two squares. */
    default PairKernel product(Op.Product product) {
        Kernel square = square(new Op.Square(0, 2, 2 * product.tolerance()));
        return (left, right, results, count) -> {
            double[] differences = new double[count];
            for (int i = 0; i < count; i++) {
                differences[i] = left[i] - right[i];
                results[i] = left[i] + right[i];
            }
            square.apply(results, results, count);
            square.apply(differences, differences, count);
            for (int i = 0; i < count; i++) {
                results[i] = (results[i] - differences[i]) / 4;
            }
        };
    }

    /** A function of two numbers, applied to many pairs. */
    interface PairKernel {
        /** Sets the first {@code count} results, whose array is neither of the others. */
        void apply(double[] left, double[] right, double[] results, int count);

        /** The very same result, for one pair. Overriding it speeds up small batches. */
        default double at(double left, double right) {
            double[] result = new double[1];
            apply(new double[] {left}, new double[] {right}, result, 1);
            return result[0];
        }
    }

    /**
     * Plans a plain chain whose deviations and ranges hold in float32: with each input and weight rounded to it, and
     * each sum taken in it. Without one, the effect of float32 on the usual network is measured and nothing is proved.
     */
    default Optional<Lowering> lowerForFloat32(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return Optional.empty();
    }

    /** What its networks compute for that square, which is what the fast evaluator must compute too. */
    Kernel square(Op.Square square);

    /** A function of one number, applied to many. */
    interface Kernel {
        /** Sets the first {@code count} results. The two arrays may be the same. */
        void apply(double[] arguments, double[] results, int count);

        /** The very same result, for one number. Overriding it speeds up small batches. */
        default double at(double argument) {
            double[] value = {argument};
            apply(value, value, 1);
            return value[0];
        }
    }

    /** One circuit as a backbone realises it. */
    interface Lowering {
        NetworkSize size();

        /** Allocates the network. */
        Network network();

        /** Bounds on all its departures from the circuit. Without them nothing can be proved. */
        Optional<Deviations> deviations();

        /**
         * The rows of each affine layer, if the network is a plain chain: affine layers with an activation between
         * each two. Only such a network can be exported for solvers or in float32.
         */
        default Optional<List<Long>> widths() {
            return Optional.empty();
        }

        /**
         * For each affine layer of a plain chain, an interval that holds each row's sum, on the same terms as the
         * deviations. It may be {@link Interval#ALL} where intervals from the layer before would do as well.
         */
        default Optional<List<List<Interval>>> neuronRanges() {
            return Optional.empty();
        }

        /** Facts about the network for users to read, by name. */
        default Spec details() {
            return Spec.EMPTY;
        }
    }
}
