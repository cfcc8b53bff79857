package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes a {@link Circuit}. Values are {@link Affine} maps of wires, and get a wire only when one is needed. */
public final class CircuitBuilder {
    private final int inputs;
    private final List<Op> ops = new ArrayList<>();
    private final List<Integer> slots = new ArrayList<>();
    private int coefficients;
    private int wires;

    public CircuitBuilder(int inputs) {
        this.inputs = inputs;
        this.wires = inputs;
    }

    public List<Affine> inputs() {
        return IntStream.range(0, inputs).mapToObj(Affine::of).toList();
    }

    /** Appends the operation, and returns the first wire that it writes. */
    public int add(Op op) {
        ops.add(op);
        coefficients += op.coefficients();
        wires += op.width();
        return wires - op.width();
    }

    /** A wire that holds the value. */
    public int wire(Affine value) {
        return value.size() == 1 && value.weight(0) == 1 && value.bias() == 0 ? value.wire(0) : add(value);
    }

    /** The value on a wire of its own, so that its users share one computation of it. */
    public Affine shared(Affine value) {
        return value.size() <= 1 ? value : Affine.of(add(value));
    }

    public Affine relu(Affine value) {
        return Affine.of(add(new Op.Relu(wire(value))));
    }

    public Affine clamp(Affine value, Interval limits) {
        return Affine.of(add(new Op.Clamp(wire(value), limits)));
    }

    public Affine square(Affine value, double range, double tolerance) {
        return Affine.of(add(new Op.Square(wire(value), range, tolerance)));
    }

    /** The product of two values that stay within those sizes, to within the tolerance. */
    public Affine product(Affine left, double leftSize, Affine right, double rightSize, double tolerance) {
        double size = leftSize * rightSize;
        return Affine.of(add(new Op.Product(
                        wire(left.times(1 / leftSize)), wire(right.times(1 / rightSize)), tolerance / size)))
                .times(size);
    }

    /** A whole power of a value that stays within that size, to within the tolerance, by squaring and multiplying. */
    public Affine power(Affine value, double size, int exponent, double tolerance) {
        CircuitGuards.require(exponent >= 0, "a power needs an exponent that is not negative");
        double scale = Math.pow(size, exponent);
        // No step's error is magnified more than the exponent is.
        double each = tolerance / scale / (2.0 * Math.max(1, exponent));
        Affine base = Affine.of(wire(value.times(1 / size)));
        Affine power = exponent == 0 ? Affine.constant(1) : base;
        for (int bit = Integer.highestOneBit(exponent) / 2; bit > 0; bit /= 2) {
            power = square(power, 1 + exponent * each, each);
            power = (exponent & bit) == 0 ? power : product(power, 1, base, 1, each);
        }
        return power.times(scale);
    }

    /** A constant plus a multiple of each term. A patch's row gives the multiples, and then the constant. */
    public Affine varyingSum(List<Affine> terms) {
        return varying(ones(terms, 1), 0, terms.size() + 1);
    }

    /** A multiple of the value, which a patch's row gives. */
    public Affine varyingMultiple(Affine value) {
        return varying(ones(List.of(value), 0), 0, 1);
    }

    /** The value's terms plus a constant, which a patch's row gives. */
    public Affine varyingShift(Affine value) {
        return varying(value, value.size(), value.size() + 1);
    }

    private Affine ones(List<Affine> terms, double bias) {
        double[] ones = new double[terms.size()];
        Arrays.fill(ones, 1);
        return new Affine(terms.stream().mapToInt(this::wire).toArray(), ones, bias);
    }

    private Affine varying(Affine map, int firstSlot, int endSlot) {
        IntStream.range(coefficients + firstSlot, coefficients + endSlot).forEach(slots::add);
        return Affine.of(add(map));
    }

    public Affine max(Affine first, Affine second) {
        return first.plus(1, relu(second.plus(-1, first)));
    }

    /** The outputs of the gated patches. */
    public List<Affine> patches(List<Affine> arguments, Gate gate, List<Family> families) {
        return results(new Op.Patches(wires(arguments), gate, families));
    }

    private List<Affine> results(Op op) {
        int first = add(op);
        return IntStream.range(first, wires).mapToObj(Affine::of).toList();
    }

    /** Copies another circuit's operations in, those of its blocks too, and returns its outputs. */
    public List<Affine> inline(Circuit circuit, List<Affine> arguments) {
        return inline(circuit, arguments, patches -> Optional.empty());
    }

    /** The same, but for patches that {@code rewriter} writes in its own way. It is handed them with this builder's wires. */
    public List<Affine> inline(
            Circuit circuit, List<Affine> arguments, Function<Op.Patches, Optional<List<Affine>>> rewriter) {
        List<Integer> renamed = new ArrayList<>(wires(arguments));
        OpCopier copier = new OpCopier(this, renamed, rewriter);
        circuit.ops().forEach(op -> renamed.addAll(wires(op.accept(copier))));
        return circuit.outputs().stream()
                .map(wire -> Affine.of(renamed.get(wire)))
                .toList();
    }

    public Circuit build(List<Affine> outputs) {
        List<Integer> results = wires(outputs);
        return new Circuit(inputs, ops, results);
    }

    /** The patches whose rows give the varying coefficients, in the order in which those were added. */
    public Family family(List<Affine> outputs, int size, IntFunction<double[]> rows) {
        return new Family(
                build(outputs), slots.stream().mapToInt(Integer::intValue).toArray(), size, rows);
    }

    private List<Integer> wires(List<Affine> values) {
        return values.stream().map(this::wire).toList();
    }

    /** Adds each operation to the builder, reading these wires in place of its own, and gives its results. */
    private record OpCopier(
            CircuitBuilder builder, List<Integer> wires, Function<Op.Patches, Optional<List<Affine>>> rewriter)
            implements Op.Visitor<List<Affine>> {
        @Override
        public List<Affine> affine(Affine op) {
            return builder.results(new Affine(
                    op.arguments().stream().mapToInt(wires::get).toArray(),
                    IntStream.range(0, op.size()).mapToDouble(op::weight).toArray(),
                    op.bias()));
        }

        @Override
        public List<Affine> relu(Op.Relu op) {
            return builder.results(new Op.Relu(wires.get(op.wire())));
        }

        @Override
        public List<Affine> clamp(Op.Clamp op) {
            return builder.results(new Op.Clamp(wires.get(op.wire()), op.limits()));
        }

        @Override
        public List<Affine> square(Op.Square op) {
            return builder.results(new Op.Square(wires.get(op.wire()), op.range(), op.tolerance()));
        }

        @Override
        public List<Affine> product(Op.Product op) {
            return builder.results(new Op.Product(wires.get(op.left()), wires.get(op.right()), op.tolerance()));
        }

        @Override
        public List<Affine> block(Op.Block op) {
            return builder.inline(
                    op.body(),
                    op.arguments().stream()
                            .map(wire -> Affine.of(wires.get(wire)))
                            .toList(),
                    rewriter);
        }

        @Override
        public List<Affine> patches(Op.Patches op) {
            Op.Patches copy =
                    new Op.Patches(op.arguments().stream().map(wires::get).toList(), op.gate(), op.families());
            return rewriter.apply(copy).orElseGet(() -> builder.results(copy));
        }
    }
}
