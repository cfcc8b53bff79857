package dev.epsnet.runtime;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Ways to change one operation of a circuit, at any depth, by anything from a hair to a lot. */
enum CircuitMutation {
    COEFFICIENT(Affine.class),
    TEETH(Op.Square.class),
    CLAMP(Op.Clamp.class),
    GATE(Op.Patches.class);

    private final Class<? extends Op> victim;

    CircuitMutation(Class<? extends Op> victim) {
        this.victim = victim;
    }

    /** Those for which the circuit has an operation. */
    static List<CircuitMutation> of(Circuit circuit) {
        return Stream.of(values())
                .filter(kind -> everyOp(circuit).anyMatch(kind.victim::isInstance))
                .toList();
    }

    Circuit apply(Circuit circuit, SplittableRandom random) {
        List<Op> victims = everyOp(circuit).filter(victim::isInstance).toList();
        Op chosen = victims.get(random.nextInt(victims.size()));
        return replaced(circuit, chosen, changed(chosen, random));
    }

    private static Stream<Op> everyOp(Circuit circuit) {
        return circuit.ops().stream()
                .flatMap(op -> Stream.concat(Stream.of(op), op.bodies().stream().flatMap(CircuitMutation::everyOp)));
    }

    private static Op changed(Op op, SplittableRandom random) {
        double amount = Math.pow(10, -random.nextDouble(0.3, 5));
        if (op instanceof Affine map) {
            return map.size() == 0
                    ? map.plus(amount)
                    : map.plus(amount, Affine.of(map.wire(random.nextInt(map.size()))));
        }
        if (op instanceof Op.Square square) {
            return new Op.Square(
                    square.wire(), square.range(), Math.scalb(square.tolerance(), 2 * random.nextInt(1, 7)));
        }
        if (op instanceof Op.Clamp clamp) {
            return new Op.Clamp(
                    clamp.wire(),
                    new Interval(clamp.limits().low(), clamp.limits().at(1 - amount)));
        }
        Op.Patches patches = (Op.Patches) op;
        Gate.Nearest gate = (Gate.Nearest) patches.gate();
        List<Affine> scores = new ArrayList<>(gate.scores());
        boolean movesSeam = random.nextBoolean();
        scores.set(0, scores.get(0).plus(movesSeam ? random.nextDouble(-1, 1) : 0));
        return new Op.Patches(
                patches.arguments(),
                new Gate.Nearest(scores, gate.margin() * (movesSeam ? 1 : 200), gate.ranges()),
                patches.families());
    }

    private static Circuit replaced(Circuit circuit, Op old, Op replacement) {
        List<Op> ops = new ArrayList<>(circuit.ops());
        ops.replaceAll(op -> {
            if (op == old) {
                return replacement;
            }
            List<Circuit> bodies = op.bodies().stream()
                    .map(body -> replaced(body, old, replacement))
                    .toList();
            if (op instanceof Op.Block block) {
                return new Op.Block(block.arguments(), bodies.get(0), block.tolerance());
            }
            return op instanceof Op.Patches patches
                    ? new Op.Patches(
                            patches.arguments(),
                            patches.gate(),
                            bodies.stream().map(Family::of).toList())
                    : op;
        });
        return new Circuit(circuit.inputs(), ops, circuit.outputs());
    }
}
