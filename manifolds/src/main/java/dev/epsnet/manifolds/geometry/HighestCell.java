package dev.epsnet.manifolds.geometry;

import dev.epsnet.api.error.Interruption;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The cell with the highest bound, among cells that cover a domain. Its bound therefore holds on all of the domain.
 *
 * @param <T> what is known of a cell
 * @param depth how many halvings made the cell
 * @param halvings how many the search has made in all
 */
public record HighestCell<T>(ParameterCell cell, T bound, int depth, long halvings) {
    /**
     * Best-first maximisation: halves the highest cell, for as long as {@code axisToHalve} names a side of it.
     *
     * @param height orders the bounds, with NaN highest. Of equals the deepest goes first, since cells that have no
     *     finite bound may fill a whole surface
     */
    public static <T> HighestCell<T> search(
            List<ParameterCell> cover,
            Function<ParameterCell, T> bound,
            ToDoubleFunction<T> height,
            Function<HighestCell<T>, OptionalInt> axisToHalve) {
        Queue<HighestCell<T>> open =
                new PriorityQueue<>(Comparator.<HighestCell<T>>comparingDouble(each -> height.applyAsDouble(each.bound))
                        .thenComparingInt(HighestCell::depth)
                        .reversed());
        cover.forEach(cell -> open.add(new HighestCell<>(cell, bound.apply(cell), 0, 0)));
        for (long halvings = 0; ; halvings++) {
            Interruption.check();
            HighestCell<T> top = open.remove();
            HighestCell<T> highest = new HighestCell<>(top.cell, top.bound, top.depth, halvings);
            OptionalInt axis = axisToHalve.apply(highest);
            if (axis.isEmpty()) {
                return highest;
            }
            for (ParameterCell half : top.cell.halves(axis.getAsInt())) {
                open.add(new HighestCell<>(half, bound.apply(half), top.depth + 1, halvings));
            }
        }
    }
}
