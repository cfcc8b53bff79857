package dev.epsnet.runtime.internal.export;

import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.Network;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Precision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Bounds every neuron of a plain chain: by intervals from the layer before, cut down to what the backbone knows. */
final class NeuronBounds {
    private NeuronBounds() {}

    /**
     * An interval for each row of each affine layer, whose weights are rounded to the precision.
     *
     * @param known the same as far as the backbone has them
     */
    static List<List<Interval>> of(
            Network network, List<Interval> inputs, Precision precision, Optional<List<List<Interval>>> known) {
        List<List<Interval>> bounds = new ArrayList<>();
        List<Interval> values = inputs.stream()
                .map(range -> range.hull(new Interval(precision.round(range.low()), precision.round(range.high()))))
                .toList();
        for (Layer layer : network.layers()) {
            List<Interval> next = new ArrayList<>();
            if (layer instanceof SparseAffine affine) {
                for (int row = 0; row < affine.rows(); row++) {
                    Interval limit =
                            known.isPresent() ? known.get().get(bounds.size()).get(row) : Interval.ALL;
                    next.add(sum(affine, row, values, precision).intersect(limit));
                }
                bounds.add(next);
            } else {
                Activation activation = ((Layer.Activate) layer).activation();
                values.forEach(value -> next.add(image(activation, value, precision)));
            }
            values = next;
        }
        if (!bounds.stream().flatMap(List::stream).allMatch(Interval::isBounded)) {
            throw new OutOfReachException(
                    "Some neurons of the network have no finite bound in " + precision.label() + ".");
        }
        return bounds;
    }

    private static Interval sum(SparseAffine layer, int row, List<Interval> sources, Precision precision) {
        double bias = precision.round(layer.bias(row));
        int terms = layer.end(row) - layer.start(row);
        if (terms == 1 && bias == 0 && layer.weight(layer.start(row)) == 1) {
            return sources.get(layer.column(layer.start(row)));
        }
        Interval sum = Interval.of(bias);
        Interval sizes = Interval.of(Math.abs(bias));
        for (int entry = layer.start(row); entry < layer.end(row); entry++) {
            Interval term = sources.get(layer.column(entry)).times(precision.round(layer.weight(entry)));
            sum = sum.plus(term);
            sizes = sizes.plus(term.magnitude());
        }
        Interval rounded = sum.widen(precision.error(terms + 1L, sizes.high()));
        // Rounding cannot make a sum negative if none of its terms is.
        boolean staysPositive = bias >= 0
                && IntStream.range(layer.start(row), layer.end(row))
                        .allMatch(entry -> layer.weight(entry) >= 0
                                && sources.get(layer.column(entry)).low() >= 0);
        return staysPositive ? rounded.intersect(Interval.NON_NEGATIVE) : rounded;
    }

    /** Any activation keeps non-negative values, and makes no negative one larger in size. */
    private static Interval image(Activation activation, Interval argument, Precision precision) {
        double leak = Math.abs(activation.negativeSlope().orElse(1)) * Math.max(0, -argument.low());
        Interval kept = argument.max(Interval.ZERO);
        return leak == 0 ? kept : kept.hull(Interval.ZERO.widen(leak + precision.error(4, leak)));
    }
}
