package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.network.NetworkSize;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The layers of a family's patches. The body is planned once, however many they are. */
final class FamilyPlan {
    private final Family family;
    private final LayerPlan body;

    /** Absent where all patches count as the body itself. */
    private final @Nullable FamilyLayout layout;

    private @Nullable NetworkSize total;

    FamilyPlan(Family family, LayerPlan body, boolean readsRows) {
        this.family = family;
        this.body = body;
        this.layout = readsRows && family.slots().length > 0
                ? new FamilyLayout(body, family.body().inputs())
                : null;
    }

    /** Plans a family that is nested in a circuit. */
    interface FamilyPlanner {
        FamilyPlan plan(Family family, List<NeuronPort> ports, LayerPlan.OutputEnding ending);
    }

    int patches() {
        return family.size();
    }

    /** What all the patches have in common. Its deviations and results hold for each. */
    LayerPlan body() {
        return body;
    }

    LayerStack patch(int patch) {
        return layout == null ? body : new PatchLayers(layout, family.row(patch), body.results());
    }

    /** The size of all the patches side by side. */
    NetworkSize total() {
        if (total == null) {
            NeuronSink.CountingSink counting = new NeuronSink.CountingSink();
            if (layout == null) {
                counting.add(body.size(), patches());
            } else {
                IntStream.range(0, patches())
                        .forEach(patch -> counting.add(patch(patch).size()));
            }
            total = counting.size(body.size().depth());
        }
        return total;
    }

    private record PatchLayers(FamilyLayout layout, double[] row, List<NeuronPort> results) implements LayerStack {
        @Override
        public NetworkSize size() {
            return layout.size(row);
        }

        @Override
        public List<LayerTap> emit(NeuronSink sink, int firstLayer, List<LayerTap> ports) {
            return layout.emit(sink, firstLayer, ports, row);
        }
    }
}
