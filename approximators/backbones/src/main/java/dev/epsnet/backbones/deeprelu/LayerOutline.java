package dev.epsnet.backbones.deeprelu;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sink that keeps no weights: only how many neurons each layer has, and what is known of their ranges. */
final class LayerOutline implements NeuronSink {
    private final int[] widths;
    private final @Nullable List<Map<Integer, Interval>> known;

    private LayerOutline(LayerPlan whole, int inputs, boolean keepsRanges) {
        this.widths = new int[whole.size().depth()];
        this.known = keepsRanges
                ? Stream.<Map<Integer, Interval>>generate(HashMap::new)
                        .limit(widths.length)
                        .toList()
                : null;
        whole.emit(this, 0, LayerTap.numbered(inputs));
    }

    static List<Long> widths(LayerPlan whole, int inputs) {
        return Arrays.stream(new LayerOutline(whole, inputs, false).widths)
                .asLongStream()
                .boxed()
                .toList();
    }

    /** Copies and running sums get no bound here, since intervals from the layer before do as well for them. */
    static List<List<Interval>> ranges(LayerPlan whole, int inputs) {
        LayerOutline outline = new LayerOutline(whole, inputs, true);
        List<List<Interval>> ranges = new ArrayList<>();
        for (Map<Integer, Interval> layer : requireNonNull(outline.known)) {
            ranges.add(IntStream.range(0, outline.widths[ranges.size()])
                    .mapToObj(position -> layer.getOrDefault(position, Interval.ALL))
                    .toList());
        }
        return ranges;
    }

    @Override
    public void addWeight(int layer, int source, double weight) {}

    @Override
    public int endNeuron(int layer, double bias) {
        return widths[layer]++;
    }

    @Override
    public void bound(int layer, int position, Interval sum) {
        if (known != null) {
            known.get(layer).put(position, sum);
        }
    }
}
