package dev.epsnet.runtime.internal.model;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Discs;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Lattice;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes circuits as little-endian numbers. Every list is preceded by its length. */
final class CircuitArrayWriter implements Op.Visitor<CircuitArrayWriter> {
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

    /** It writes the highest byte first, so each number is reversed. */
    private final ByteArrayDataOutput out = ByteStreams.newDataOutput();

    byte[] toBytes() {
        return out.toByteArray();
    }

    CircuitArrayWriter circuit(Circuit circuit) {
        return integer(circuit.inputs())
                .list(circuit.ops(), op -> op.accept(this))
                .list(circuit.outputs(), this::integer);
    }

    CircuitArrayWriter intervals(List<Interval> intervals) {
        return list(intervals, this::interval);
    }

    CircuitArrayWriter vectors(List<double[]> vectors) {
        return list(vectors, this::vector);
    }

    @Override
    public CircuitArrayWriter affine(Affine op) {
        return integer(AFFINE).map(op);
    }

    @Override
    public CircuitArrayWriter relu(Op.Relu op) {
        return integer(RELU).integer(op.wire());
    }

    @Override
    public CircuitArrayWriter clamp(Op.Clamp op) {
        return integer(CLAMP).integer(op.wire()).interval(op.limits());
    }

    @Override
    public CircuitArrayWriter square(Op.Square op) {
        return integer(SQUARE).integer(op.wire()).real(op.range()).real(op.tolerance());
    }

    @Override
    public CircuitArrayWriter product(Op.Product op) {
        return integer(PRODUCT).integer(op.left()).integer(op.right()).real(op.tolerance());
    }

    @Override
    public CircuitArrayWriter block(Op.Block op) {
        return integer(BLOCK)
                .list(op.arguments(), this::integer)
                .circuit(op.body())
                .real(op.tolerance());
    }

    @Override
    public CircuitArrayWriter patches(Op.Patches op) {
        return op.gate().accept(new GateWriter(op.arguments())).list(op.families(), this::family);
    }

    /** Writes the kind of a gate, its arguments, and then the gate. */
    private final class GateWriter implements Gate.Visitor<CircuitArrayWriter> {
        private final List<Integer> arguments;

        GateWriter(List<Integer> arguments) {
            this.arguments = arguments;
        }

        private CircuitArrayWriter begin(int kind) {
            return integer(kind).list(arguments, CircuitArrayWriter.this::integer);
        }

        @Override
        public CircuitArrayWriter nearest(Gate.Nearest gate) {
            boolean coloured = !gate.equals(new Gate.Nearest(gate.scores(), gate.margin(), gate.ranges()));
            begin(coloured ? COLOURED_PATCHES : NEAREST_PATCHES)
                    .list(gate.scores(), CircuitArrayWriter.this::map)
                    .real(gate.margin())
                    .intervals(gate.ranges());
            return coloured ? list(gate.colours(), CircuitArrayWriter.this::integer) : CircuitArrayWriter.this;
        }

        @Override
        public CircuitArrayWriter support(Gate.Support gate) {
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
                        .list(all, disc -> list(Arrays.asList(discs.directions(disc)), CircuitArrayWriter.this::vector))
                        .real(discs.width());
            }
            return intervals(gate.ranges());
        }

        @Override
        public CircuitArrayWriter blend(Gate.Blend gate) {
            return begin(BLENDED_PATCHES)
                    .list(gate.scores(), CircuitArrayWriter.this::map)
                    .list(gate.reaches(), CircuitArrayWriter.this::real)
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

    private CircuitArrayWriter map(Affine map) {
        list(map.arguments(), this::integer);
        IntStream.range(0, map.size()).mapToDouble(map::weight).forEach(this::real);
        return real(map.bias());
    }

    private CircuitArrayWriter interval(Interval interval) {
        return real(interval.low()).real(interval.high());
    }

    private <T> CircuitArrayWriter list(List<T> items, Consumer<T> write) {
        integer(items.size());
        items.forEach(write);
        return this;
    }

    private CircuitArrayWriter integer(int value) {
        out.writeInt(Integer.reverseBytes(value));
        return this;
    }

    private CircuitArrayWriter real(double value) {
        out.writeLong(Long.reverseBytes(Double.doubleToRawLongBits(value)));
        return this;
    }
}
