package dev.epsnet.api.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Patches that share one wiring and differ in some coefficients. The body's coefficients are numbered through its
 * {@link Affine} operations in order, each one's weights and then its bias.
 */
public final class Family {
    private final Circuit body;
    private final int[] slots;
    private final int size;

    /** By operation, as {@link #places} gives them. Empty if nothing varies. */
    private final int[][] places;

    private final IntFunction<double[]> rows;

    /**
     * A family whose rows may be computed on demand.
     *
     * @param slots the numbers of the coefficients that differ, ascending
     * @param rows each patch's values for those coefficients; the same answer on every call
     */
    public Family(Circuit body, int[] slots, int size, IntFunction<double[]> rows) {
        this.places = new int[slots.length == 0 ? 0 : body.ops().size()][];
        int coefficients = 0;
        for (int op = 0; op < places.length; op++) {
            int first = coefficients;
            coefficients += body.ops().get(op).coefficients();
            int[] found = IntStream.range(first, coefficients)
                    .map(number -> Math.max(-1, Arrays.binarySearch(slots, number)))
                    .toArray();
            places[op] = Arrays.stream(found).anyMatch(place -> place >= 0) ? found : new int[0];
        }
        for (int i = 0; i < slots.length; i++) {
            CircuitGuards.require(
                    slots[i] > (i == 0 ? -1 : slots[i - 1]) && slots[i] < coefficients,
                    "slots must be ascending coefficients of the body");
        }
        CircuitGuards.require(
                slots.length == 0 || body.ops().stream().noneMatch(Op.Block.class::isInstance),
                "a body whose coefficients vary holds no block");
        CircuitGuards.require(size == 1 || (size > 1 && slots.length > 0), "a family needs patches that can differ");
        this.body = body;
        this.slots = slots.clone();
        this.size = size;
        this.rows = rows;
    }

    /** The family of one patch. */
    public static Family of(Circuit body) {
        return new Family(body, new int[0], 1, patch -> new double[0]);
    }

    public Circuit body() {
        return body;
    }

    public int[] slots() {
        return slots.clone();
    }

    /** The number of patches. */
    public int size() {
        return size;
    }

    public double[] row(int patch) {
        double[] row = rows.apply(Objects.checkIndex(patch, size)).clone();
        CircuitGuards.require(row.length == slots.length, "a row needs one value for each slot");
        CircuitGuards.requireFinite(row);
        return row;
    }

    /**
     * Where a row holds each coefficient of that operation, its weights and then its bias; or -1 for one that all patches
     * share. There are none if nothing in the operation varies.
     */
    public int[] places(int op) {
        return places.length == 0 ? new int[0] : places[op].clone();
    }

    /** The body with that patch's coefficients in place. */
    public Circuit patch(int patch) {
        if (slots.length == 0) {
            return body;
        }
        double[] row = row(patch);
        List<Op> ops = new ArrayList<>(body.ops());
        for (int op = 0; op < ops.size(); op++) {
            if (places[op].length > 0) {
                ops.set(op, filled((Affine) ops.get(op), places[op], row));
            }
        }
        return new Circuit(body.inputs(), ops, body.outputs());
    }

    private static Affine filled(Affine shared, int[] places, double[] row) {
        int[] wires = new int[shared.size()];
        double[] weights = new double[shared.size()];
        for (int term = 0; term < wires.length; term++) {
            wires[term] = shared.wire(term);
            weights[term] = places[term] < 0 ? shared.weight(term) : row[places[term]];
        }
        return new Affine(wires, weights, places[wires.length] < 0 ? shared.bias() : row[places[wires.length]]);
    }

    boolean isWiredLike(Family other) {
        return size == other.size && Arrays.equals(slots, other.slots) && body.isWiredLike(other.body);
    }

    /** Rows that are each computed once, when first asked for. Memory follows the rows asked for, not their number. */
    public static IntFunction<double[]> remembering(IntFunction<double[]> rows) {
        Map<Integer, double[]> known = new ConcurrentHashMap<>();
        return patch -> known.computeIfAbsent(patch, rows::apply);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Family that
                && body.equals(that.body)
                && Arrays.equals(slots, that.slots)
                && size == that.size
                && IntStream.range(0, size).allMatch(patch -> Arrays.equals(row(patch), that.row(patch)));
    }

    @Override
    public int hashCode() {
        return Objects.hash(body, Arrays.hashCode(slots), size);
    }
}
