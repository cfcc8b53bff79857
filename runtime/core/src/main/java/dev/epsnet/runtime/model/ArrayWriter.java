package dev.epsnet.runtime.model;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes circuits as little-endian numbers. Every list is preceded by its length. */
final class ArrayWriter implements Op.Visitor<ArrayWriter> {
    static final int AFFINE = 1;
    static final int RELU = 2;
    static final int CLAMP = 3;
    static final int SQUARE = 4;
    static final int BLOCK = 5;
    static final int NEAREST_PATCHES = 6;

    private ByteBuffer buffer = ByteBuffer.allocate(1 << 12).order(ByteOrder.LITTLE_ENDIAN);

    byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    ArrayWriter circuit(Circuit circuit) {
        return integer(circuit.inputs())
                .list(circuit.ops(), op -> op.accept(this))
                .list(circuit.outputs(), this::integer);
    }

    ArrayWriter intervals(List<Interval> intervals) {
        return list(intervals, this::interval);
    }

    @Override
    public ArrayWriter affine(Affine op) {
        return integer(AFFINE).map(op);
    }

    @Override
    public ArrayWriter relu(Op.Relu op) {
        return integer(RELU).integer(op.wire());
    }

    @Override
    public ArrayWriter clamp(Op.Clamp op) {
        return integer(CLAMP).integer(op.wire()).interval(op.limits());
    }

    @Override
    public ArrayWriter square(Op.Square op) {
        return integer(SQUARE).integer(op.wire()).real(op.range()).real(op.tolerance());
    }

    @Override
    public ArrayWriter block(Op.Block op) {
        return integer(BLOCK)
                .list(op.arguments(), this::integer)
                .circuit(op.body())
                .real(op.tolerance());
    }

    @Override
    public ArrayWriter patches(Op.Patches op) {
        Gate.Nearest gate = (Gate.Nearest) op.gate();
        return integer(NEAREST_PATCHES)
                .list(op.arguments(), this::integer)
                .list(gate.scores(), this::map)
                .real(gate.margin())
                .intervals(gate.ranges())
                .list(op.families(), this::family);
    }

    private void family(Family family) {
        circuit(family.body())
                .list(Arrays.stream(family.slots()).boxed().toList(), this::integer)
                .integer(family.size());
        IntStream.range(0, family.size())
                .mapToObj(family::row)
                .flatMapToDouble(Arrays::stream)
                .forEach(this::real);
    }

    private ArrayWriter map(Affine map) {
        list(map.arguments(), this::integer);
        IntStream.range(0, map.size()).mapToDouble(map::weight).forEach(this::real);
        return real(map.bias());
    }

    private ArrayWriter interval(Interval interval) {
        return real(interval.low()).real(interval.high());
    }

    private <T> ArrayWriter list(List<T> items, Consumer<T> write) {
        integer(items.size());
        items.forEach(write);
        return this;
    }

    private ArrayWriter integer(int value) {
        room().putInt(value);
        return this;
    }

    private ArrayWriter real(double value) {
        room().putDouble(value);
        return this;
    }

    private ByteBuffer room() {
        if (buffer.remaining() < Double.BYTES) {
            buffer = ByteBuffer.allocate(Math.multiplyExact(2, buffer.capacity()))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
