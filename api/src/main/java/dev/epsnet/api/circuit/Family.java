package dev.epsnet.api.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
    private final IntFunction<double[]> rows;

    /**
     * A family whose rows may be computed on demand.
     *
     * @param slots the numbers of the coefficients that differ, ascending
     * @param rows each patch's values for those coefficients; the same answer on every call
     */
    public Family(Circuit body, int[] slots, int size, IntFunction<double[]> rows) {
        int coefficients = 0;
        for (Op op : body.ops()) {
            coefficients += op instanceof Affine affine ? affine.size() + 1 : 0;
        }
        for (int i = 0; i < slots.length; i++) {
            Rules.require(
                    slots[i] > (i == 0 ? -1 : slots[i - 1]) && slots[i] < coefficients,
                    "slots must be ascending coefficients of the body");
        }
        Rules.require(size == 1 || (size > 1 && slots.length > 0), "a family needs patches that can differ");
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
        Rules.require(row.length == slots.length, "a row needs one value for each slot");
        return row;
    }

    /** The body with that patch's coefficients in place. */
    public Circuit patch(int patch) {
        if (slots.length == 0) {
            return body;
        }
        double[] row = row(patch);
        List<Op> ops = new ArrayList<>();
        int first = 0;
        for (Op op : body.ops()) {
            if (op instanceof Affine affine) {
                ops.add(filled(affine, first, row));
                first += affine.size() + 1;
            } else {
                ops.add(op);
            }
        }
        return new Circuit(body.inputs(), ops, body.outputs());
    }

    private Affine filled(Affine affine, int first, double[] row) {
        int[] wires = new int[affine.size()];
        double[] weights = new double[affine.size()];
        for (int term = 0; term < wires.length; term++) {
            wires[term] = affine.wire(term);
            weights[term] = coefficient(first + term, row, affine.weight(term));
        }
        return new Affine(wires, weights, coefficient(first + wires.length, row, affine.bias()));
    }

    private double coefficient(int number, double[] row, double shared) {
        int slot = Arrays.binarySearch(slots, number);
        return slot >= 0 ? row[slot] : shared;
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
