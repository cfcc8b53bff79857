package dev.epsnet.api.circuit;

import dev.epsnet.api.number.Interval;
import java.util.List;
import java.util.stream.IntStream;

/** One operation of a {@link Circuit}. It reads earlier wires and writes the next {@link #width()} of them. */
public sealed interface Op permits Affine, Op.Relu, Op.Clamp, Op.Square, Op.Product, Op.Block, Op.Patches {
    /** The wires that it reads. */
    List<Integer> arguments();

    /** How many wires it writes. */
    default int width() {
        return 1;
    }

    /** The circuits nested directly in it. */
    default List<Circuit> bodies() {
        return List.of();
    }

    /** How many coefficients of its own it has, which a {@link Family} may vary. */
    default int coefficients() {
        return 0;
    }

    /** See {@link Circuit#patchCount()}. */
    default long patchCount() {
        return 1;
    }

    /** Whether the other is the same operation on the same wires, whatever their weights. */
    default boolean isWiredLike(Op other) {
        return equals(other);
    }

    <R> R accept(Visitor<R> visitor);

    /**
     * One method for each kind of operation, so that the compiler finds a stage that forgets one.
     *
     * @param <R> what a visit gives
     */
    interface Visitor<R> {
        R affine(Affine op);

        R relu(Relu op);

        R clamp(Clamp op);

        R square(Square op);

        R product(Product op);

        R block(Block op);

        R patches(Patches op);
    }

    /** The larger of the wire and zero. */
    record Relu(int wire) implements Op {
        @Override
        public List<Integer> arguments() {
            return List.of(wire);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.relu(this);
        }
    }

    /** The member of {@code limits} that is nearest to the wire. */
    record Clamp(int wire, Interval limits) implements Op {
        public Clamp {
            CircuitGuards.requireInRange(limits.isBounded(), "a clamp needs finite limits");
        }

        @Override
        public List<Integer> arguments() {
            return List.of(wire);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.clamp(this);
        }
    }

    /** The wire's square, to within {@code tolerance}. It claims that the wire stays within ±{@code range}. */
    record Square(int wire, double range, double tolerance) implements Op {
        public Square {
            CircuitGuards.requireInRange(
                    range > 0 && tolerance > 0 && Double.isFinite(range * range + tolerance),
                    "a square needs a positive range and tolerance");
        }

        @Override
        public List<Integer> arguments() {
            return List.of(wire);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.square(this);
        }
    }

    /**
     * The product of two wires, to within {@code tolerance} if both are in [-1, 1], where it stays in [-1, 1] too. In
     * exact arithmetic it is zero whenever either wire is, however large the other.
     */
    record Product(int left, int right, double tolerance) implements Op {
        public Product {
            CircuitGuards.requireInRange(
                    tolerance > 0 && Double.isFinite(tolerance), "a product needs a positive tolerance");
        }

        @Override
        public List<Integer> arguments() {
            return List.of(left, right);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.product(this);
        }
    }

    /**
     * A nested circuit with one output. It claims to be within {@code tolerance} of the operation of the target's
     * formula for which it stands.
     */
    record Block(List<Integer> arguments, Circuit body, double tolerance) implements Op {
        public Block {
            arguments = List.copyOf(arguments);
            CircuitGuards.require(
                    body.inputs() == arguments.size() && body.outputs().size() == 1 && tolerance >= 0,
                    "a block's body must take its arguments and give one output");
        }

        @Override
        public List<Circuit> bodies() {
            return List.of(body);
        }

        @Override
        public long patchCount() {
            return body.patchCount();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.block(this);
        }
    }

    /** Nested circuits that all read the same arguments, and a gate that says where each matters and joins them. */
    record Patches(List<Integer> arguments, Gate gate, List<Family> families) implements Op {
        public Patches {
            arguments = List.copyOf(arguments);
            families = List.copyOf(families);
            CircuitGuards.require(
                    !families.isEmpty()
                            && gate.patches()
                                    == families.stream().mapToLong(Family::size).sum()
                            && gate.inputs() <= arguments.size(),
                    "a gate must match its patches and their arguments");
            for (Family family : families) {
                CircuitGuards.require(
                        family.body().inputs() == arguments.size() + gate.extras()
                                && family.body().outputs().size() == gate.outputs(),
                        "a patch must take the arguments and give the gate's outputs");
            }
        }

        @Override
        public int width() {
            return gate.outputs();
        }

        /** The patches, in the gate's order. */
        @Override
        public List<Circuit> bodies() {
            return families.stream()
                    .flatMap(family -> IntStream.range(0, family.size()).mapToObj(family::patch))
                    .toList();
        }

        @Override
        public long patchCount() {
            return families.stream()
                    .mapToLong(family -> family.size() * family.body().patchCount())
                    .sum();
        }

        @Override
        public boolean isWiredLike(Op other) {
            return other instanceof Patches that
                    && arguments.equals(that.arguments)
                    && gate.getClass() == that.gate.getClass()
                    && families.size() == that.families.size()
                    && IntStream.range(0, families.size())
                            .allMatch(i -> families.get(i).isWiredLike(that.families.get(i)));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.patches(this);
        }
    }
}
