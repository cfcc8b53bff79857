package dev.epsnet.runtime.internal.model;

import com.google.common.base.Preconditions;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.manifolds.linalg.Vectors;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Reads what {@link CircuitArrayWriter} wrote. It believes no length until it has seen that so much is there. */
final class CircuitArrayReader {
    private static final int MAX_NESTING = 64;
    private static final int MAX_INPUTS = 1 << 20;

    private final ByteBuffer buffer;
    private final Set<Class<? extends Gate>> gates = new HashSet<>();
    private int nesting;

    CircuitArrayReader(byte[] bytes) {
        this.buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    Circuit circuit() {
        int inputs = buffer.getInt();
        Preconditions.checkArgument(
                ++nesting <= MAX_NESTING && inputs <= MAX_INPUTS, "a circuit is too deep or too wide");
        Circuit circuit = new Circuit(inputs, list(this::op), list(buffer::getInt));
        nesting--;
        return circuit;
    }

    List<Interval> intervals() {
        return list(this::interval);
    }

    List<double[]> vectors() {
        return list(this::vector);
    }

    private Op op() {
        return switch (buffer.getInt()) {
            case CircuitArrayWriter.AFFINE -> map();
            case CircuitArrayWriter.RELU -> new Op.Relu(buffer.getInt());
            case CircuitArrayWriter.CLAMP -> new Op.Clamp(buffer.getInt(), interval());
            case CircuitArrayWriter.SQUARE -> new Op.Square(buffer.getInt(), buffer.getDouble(), buffer.getDouble());
            case CircuitArrayWriter.BLOCK -> new Op.Block(list(buffer::getInt), circuit(), buffer.getDouble());
            case CircuitArrayWriter.PRODUCT -> new Op.Product(buffer.getInt(), buffer.getInt(), buffer.getDouble());
            case CircuitArrayWriter.NEAREST_PATCHES ->
                patches(() -> new Gate.Nearest(list(this::map), buffer.getDouble(), intervals()));
            case CircuitArrayWriter.COLOURED_PATCHES ->
                patches(() -> new Gate.Nearest(list(this::map), buffer.getDouble(), intervals(), list(buffer::getInt)));
            case CircuitArrayWriter.LATTICE_PATCHES ->
                patches(() -> new Gate.Support(
                        new Lattice(buffer.getInt(), buffer.getInt(), buffer.getDouble()), intervals()));
            case CircuitArrayWriter.DISC_PATCHES -> patches(() -> new Gate.Support(discs(), intervals()));
            case CircuitArrayWriter.BLENDED_PATCHES ->
                patches(() -> new Gate.Blend(list(this::map), list(buffer::getDouble), intervals()));
            default -> throw new IllegalArgumentException("an operation is of no known kind");
        };
    }

    /** The kinds of gate that have been read, at any depth. */
    Set<Class<? extends Gate>> gates() {
        return gates;
    }

    private Op patches(Supplier<Gate> gate) {
        Op.Patches patches = new Op.Patches(list(buffer::getInt), gate.get(), list(this::family));
        gates.add(patches.gate().getClass());
        return patches;
    }

    private Discs discs() {
        return new Discs(
                list(this::vector),
                buffer.getDouble(),
                list(() -> list(this::vector).toArray(double[][]::new)),
                buffer.getDouble());
    }

    private double[] vector() {
        return reals(buffer.getInt());
    }

    private Family family() {
        Circuit body = circuit();
        int[] slots = integers();
        int size = buffer.getInt();
        double[] rows = reals((long) size * slots.length);
        Preconditions.checkArgument(Vectors.isFinite(rows), "a patch has a weight that is not finite");
        return new Family(
                body, slots, size, patch -> Arrays.copyOfRange(rows, patch * slots.length, (patch + 1) * slots.length));
    }

    private Affine map() {
        int[] wires = integers();
        return new Affine(wires, reals(wires.length), buffer.getDouble());
    }

    private Interval interval() {
        return new Interval(buffer.getDouble(), buffer.getDouble());
    }

    private int[] integers() {
        int[] values = new int[present(buffer.getInt())];
        Arrays.setAll(values, i -> buffer.getInt());
        return values;
    }

    private double[] reals(long count) {
        double[] values = new double[present(count)];
        buffer.asDoubleBuffer().get(values);
        buffer.position(buffer.position() + values.length * Double.BYTES);
        return values;
    }

    private <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = present(buffer.getInt()); left > 0; left--) {
            items.add(item.get());
        }
        return List.copyOf(items);
    }

    private int present(long count) {
        Preconditions.checkArgument(
                count >= 0 && count <= buffer.remaining() / Integer.BYTES, "a list is longer than the file");
        return (int) count;
    }
}
