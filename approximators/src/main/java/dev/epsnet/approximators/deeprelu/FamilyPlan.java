package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.network.NetworkSize;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The layers of a family's patches. The body is planned once, however many they are. */
final class FamilyPlan {
    private final Family family;
    private final Plan body;

    /** Absent where all patches count as the body itself. */
    private final @Nullable Stencil stencil;

    private @Nullable NetworkSize total;

    FamilyPlan(Family family, Plan body, boolean readsRows) {
        this.family = family;
        this.body = body;
        this.stencil = readsRows && family.slots().length > 0
                ? new Stencil(body, family.body().inputs())
                : null;
    }

    /** Plans a family that is nested in a circuit. */
    interface Planner {
        FamilyPlan plan(Family family, List<Port> ports, Plan.Ending ending);
    }

    int patches() {
        return family.size();
    }

    /** What all the patches have in common. Its deviations and results hold for each. */
    Plan body() {
        return body;
    }

    Unit patch(int patch) {
        return stencil == null ? body : new Patch(stencil, family.row(patch), body.results());
    }

    /** The size of all the patches side by side. */
    NetworkSize total() {
        if (total == null) {
            Canvas.Counting counting = new Canvas.Counting();
            if (stencil == null) {
                counting.add(body.size(), patches());
            } else {
                IntStream.range(0, patches())
                        .forEach(patch -> counting.add(patch(patch).size()));
            }
            total = counting.size(body.size().depth());
        }
        return total;
    }

    private record Patch(Stencil stencil, double[] row, List<Port> results) implements Unit {
        @Override
        public NetworkSize size() {
            return stencil.size(row);
        }

        @Override
        public List<Tap> draw(Canvas canvas, int firstLayer, List<Tap> ports) {
            return stencil.draw(canvas, firstLayer, ports, row);
        }
    }
}
