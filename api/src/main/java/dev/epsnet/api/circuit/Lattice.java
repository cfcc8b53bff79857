package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One region for each node of a grid on the unit cube: the points that are less than a step from it along every axis.
 * Nodes are numbered with the last axis varying fastest. A full grid takes no memory, however fine.
 */
public final class Lattice implements Regions {
    /** The most nodes in a grid, before any are left out. */
    public static final int MAX_NODES = Integer.MAX_VALUE;

    private static final int MAX_LINES = 1 << 22;

    private final int dimension;
    private final int steps;
    private final double radius;
    private final int size;

    /** For each line along the last axis, the number of its first node that is kept. Empty if all are. */
    private final int[] lineStarts;

    /** The grid with that many steps along each axis, less the nodes that are {@code radius} or more from the middle. */
    public Lattice(int dimension, int steps, double radius) {
        CircuitGuards.require(
                dimension > 0 && steps > 0 && radius > 0 && fits(dimension, steps, radius), "a grid is too large");
        this.dimension = dimension;
        this.steps = steps;
        this.radius = radius;
        int lines = (int) Math.pow(steps + 1.0, dimension - 1);
        this.lineStarts = new int[Double.isInfinite(radius) ? 0 : lines + 1];
        for (int line = 1; line < lineStarts.length; line++) {
            lineStarts[line] = lineStarts[line - 1] + Math.max(0, steps + 1 - 2 * leftOut(line - 1));
        }
        this.size = isFull() ? lines * (steps + 1) : lineStarts[lines];
    }

    /** Whether such a grid is within the limits. */
    public static boolean fits(int dimension, double steps, double radius) {
        return Math.pow(steps + 1, dimension) <= MAX_NODES
                && (Double.isInfinite(radius) || Math.pow(steps + 1, dimension - 1) <= MAX_LINES);
    }

    /** How many nodes are left out at each end of a line. */
    private int leftOut(int line) {
        double room = Math.pow(radius * steps, 2);
        for (int axis = 1, rest = line; axis < dimension; axis++, rest /= steps + 1) {
            room -= Math.pow(rest % (steps + 1) - steps / 2.0, 2);
        }
        return room <= 0 ? steps + 1 : (int) Math.max(0, Math.floor(steps / 2.0 - Math.sqrt(room)) + 1);
    }

    private boolean isFull() {
        return lineStarts.length == 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    public int steps() {
        return steps;
    }

    public double radius() {
        return radius;
    }

    /** The node of that region, as a count of steps along each axis. */
    public int[] node(int region) {
        int line = isFull() ? region / (steps + 1) : lineOf(region);
        int[] node = new int[dimension];
        node[dimension - 1] = isFull() ? region % (steps + 1) : region - lineStarts[line] + leftOut(line);
        for (int axis = dimension - 2; axis >= 0; axis--, line /= steps + 1) {
            node[axis] = line % (steps + 1);
        }
        return node;
    }

    @Override
    public boolean holds(int region, List<Interval> box) {
        int[] node = node(region);
        return IntStream.range(0, dimension)
                .allMatch(axis ->
                        box.get(axis).times(steps).plus(-node[axis]).magnitude() < 1 - Rounding.error(4, steps + 1.0));
    }

    private int lineOf(int region) {
        int first = 0;
        for (int last = lineStarts.length - 1; last - first > 1; ) {
            int middle = (first + last) >>> 1;
            if (lineStarts[middle] <= region) {
                first = middle;
            } else {
                last = middle;
            }
        }
        return first;
    }

    /** Gives the number of each region that holds the point. */
    public void forEachHolding(double[] point, IntConsumer region) {
        visit(point, 0, 0, region);
    }

    private void visit(double[] point, int axis, int line, IntConsumer region) {
        double position = point[axis] * steps;
        if (!(position > -1 && position < steps + 1)) {
            return;
        }
        int last = Math.min(steps, (int) Math.ceil(position));
        for (int step = Math.max(0, (int) position); step <= last; step++) {
            if (axis < dimension - 1) {
                visit(point, axis + 1, line * (steps + 1) + step, region);
            } else if (isFull()) {
                region.accept(line * (steps + 1) + step);
            } else {
                int kept = lineStarts[line + 1] - lineStarts[line];
                int place = step - (steps + 1 - kept) / 2;
                if (place >= 0 && place < kept) {
                    region.accept(lineStarts[line] + place);
                }
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Lattice that
                && dimension == that.dimension
                && steps == that.steps
                && Double.compare(radius, that.radius) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(dimension, steps, radius);
    }
}
