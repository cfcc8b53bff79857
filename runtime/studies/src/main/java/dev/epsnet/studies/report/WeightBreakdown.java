package dev.epsnet.studies.report;

import dev.epsnet.api.Model;
import dev.epsnet.api.error.Wording;
import dev.epsnet.api.network.Attention;
import dev.epsnet.api.network.Layer;
import dev.epsnet.api.network.SparseAffine;
import dev.epsnet.runtime.internal.model.StoredModel;
import dev.epsnet.studies.chart.Axis;
import dev.epsnet.studies.chart.Chart;
import dev.epsnet.studies.chart.Section;
import dev.epsnet.studies.chart.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Where a network's weights are, by layer and by use. */
final class WeightBreakdown {
    private static final String TITLE = "Where the weights go";
    /** A larger network is not allocated just to be counted. */
    private static final long MOST_WEIGHTS = 10_000_000;

    private final Map<String, Long> byUse = new LinkedHashMap<>();
    private final List<Long> byLayer = new ArrayList<>();

    private WeightBreakdown() {}

    static Section of(Model model) {
        if (model.size().weights() > MOST_WEIGHTS) {
            return new Section(
                    TITLE,
                    "The network has more than " + Wording.count(MOST_WEIGHTS)
                            + " weights, so they are not laid out one by one.",
                    StoredModel.from(model).lowering().widths().map(widths -> profile("Neurons", widths)).stream()
                            .toList());
        }
        WeightBreakdown breakdown = new WeightBreakdown();
        model.network().layers().forEach(breakdown::add);
        breakdown.byUse.values().removeIf(count -> count == 0);
        Chart uses = new Chart.Bars(
                "Weights by use",
                "weights",
                List.copyOf(breakdown.byUse.keySet()),
                breakdown.byUse.values().stream().mapToDouble(Long::doubleValue).toArray());
        return new Section(
                TITLE,
                "These are the " + Wording.count(model.size().weights())
                        + " nonzero weights and biases of the literal network. No connection skips a layer, so some"
                        + " neurons read a single value only to pass it on.",
                List.of(uses, profile("Weights", breakdown.byLayer)));
    }

    private static Chart profile(String subject, List<Long> counts) {
        Series series = new Series(
                subject,
                Series.Style.MARKS,
                IntStream.rangeClosed(1, counts.size()).asDoubleStream().toArray(),
                counts.stream().mapToDouble(Long::doubleValue).toArray());
        return new Chart.Curves(subject + " by layer", Axis.linear("layer"), Axis.linear(""), List.of(series));
    }

    private void add(Layer layer) {
        if (layer instanceof SparseAffine affine) {
            byLayer.add(0L);
            for (int row = 0; row < affine.rows(); row++) {
                long weights = weights(affine, row);
                count(byLayer.size() == 1 ? "reading inputs" : weights == 1 ? "passing on" : "combining", weights);
                count("biases", affine.bias(row) == 0 ? 0 : 1);
            }
        } else if (layer instanceof Layer.FeedForward block) {
            block.layers().forEach(this::add);
        } else if (layer instanceof Attention attention) {
            byLayer.add(0L);
            attention
                    .memory()
                    .ifPresent(memory -> count(
                            "stored tokens",
                            Arrays.stream(memory.values())
                                    .filter(value -> value != 0)
                                    .count()));
            for (Attention.Head head : attention.heads()) {
                for (SparseAffine map : List.of(head.query(), head.key(), head.value())) {
                    IntStream.range(0, map.rows())
                            .forEach(row -> count("attention", weights(map, row) + (map.bias(row) == 0 ? 0 : 1)));
                }
            }
        }
    }

    private static long weights(SparseAffine affine, int row) {
        return IntStream.range(affine.start(row), affine.end(row))
                .filter(entry -> affine.weight(entry) != 0)
                .count();
    }

    private void count(String use, long weights) {
        byUse.merge(use, weights, Long::sum);
        int last = byLayer.size() - 1;
        byLayer.set(last, byLayer.get(last) + weights);
    }
}
