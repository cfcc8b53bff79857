package dev.epsnet.runtime.model;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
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
    static final int COLOURED_PATCHES = 7;
    static final int PRODUCT = 8;
    static final int LATTICE_PATCHES = 9;
    static final int DISC_PATCHES = 10;
    static final int BLENDED_PATCHES = 11;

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

    ArrayWriter vectors(List<double[]> vectors) {
        return list(vectors, this::vector);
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
    public ArrayWriter product(Op.Product op) {
        return integer(PRODUCT).integer(op.left()).integer(op.right()).real(op.tolerance());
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
        return op.gate().accept(new GateWriter(op.arguments())).list(op.families(), this::family);
    }

    /** Writes the kind of a gate, its arguments, and then the gate. */
    private final class GateWriter implements Gate.Visitor<ArrayWriter> {
        private final List<Integer> arguments;

        GateWriter(List<Integer> arguments) {
            this.arguments = arguments;
        }

        private ArrayWriter begin(int kind) {
            return integer(kind).list(arguments, ArrayWriter.this::integer);
        }

        @Override
        public ArrayWriter nearest(Gate.Nearest gate) {
            boolean coloured = !gate.equals(new Gate.Nearest(gate.scores(), gate.margin(), gate.ranges()));
            begin(coloured ? COLOURED_PATCHES : NEAREST_PATCHES)
                    .list(gate.scores(), ArrayWriter.this::map)
                    .real(gate.margin())
                    .intervals(gate.ranges());
            return coloured ? list(gate.colours(), ArrayWriter.this::integer) : ArrayWriter.this;
        }

        @Override
        public ArrayWriter support(Gate.Support gate) {
            if (gate.regions() instanceof Lattice lattice) {
                begin(LATTICE_PATCHES)
                        .integer(lattice.dimension())
                        .integer(lattice.steps())
                        .real(lattice.radius());
            } else {
                Discs discs = (Discs) gate.regions();
                List<Integer> all = IntStream.range(0, discs.size()).boxed().toList();
                begin(DISC_PATCHES)
                        .list(all, disc -> vector(discs.centre(disc)))
                        .real(discs.radius())
                        .list(all, disc -> list(Arrays.asList(discs.directions(disc)), ArrayWriter.this::vector))
                        .real(discs.width());
            }
            return intervals(gate.ranges());
        }

        @Override
        public ArrayWriter blend(Gate.Blend gate) {
            return begin(BLENDED_PATCHES)
                    .list(gate.scores(), ArrayWriter.this::map)
                    .list(gate.reaches(), ArrayWriter.this::real)
                    .intervals(gate.ranges());
        }
    }

    private void vector(double[] values) {
        integer(values.length);
        Arrays.stream(values).forEach(this::real);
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
