package dev.epsnet.runtime.internal.eval;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.spi.Backbone;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Turns a circuit into a {@link RegisterRoutine}. Blocks are spliced in, and a register is reused once its value is dead. */
final class RoutineAssembler implements Op.Visitor<List<RegisterStep>> {
    private final Circuit circuit;
    private final Family family;
    private final Backbone backbone;

    /** The first wire that each operation writes, and then the number of wires. */
    private final int[] firstWires;

    private final int[] registerOf;

    /** The last turn that reads each wire. */
    private final int[] lastTurn;

    private final Deque<Integer> free = new ArrayDeque<>();
    private final BitSet live = new BitSet();
    private final List<RegisterRoutine.Instruction> instructions = new ArrayList<>();
    private final List<RegisterStep> pendingSteps = new ArrayList<>();
    private int registers;

    /** The turn of the {@link OperationOrder} that is being assembled. */
    private List<Integer> inHand = List.of();

    private RoutineAssembler(Family family, Backbone backbone) {
        this.family = family;
        this.circuit = family.body();
        this.backbone = backbone;
        this.firstWires = new int[circuit.ops().size() + 1];
        Arrays.setAll(
                firstWires,
                op -> op == 0
                        ? circuit.inputs()
                        : firstWires[op - 1] + circuit.ops().get(op - 1).width());
        this.registerOf = new int[circuit.wires()];
        this.lastTurn = new int[circuit.wires()];
        Arrays.fill(registerOf, -1);
        Arrays.fill(lastTurn, -1);
    }

    /**
     * The routine for whole points, from a circuit without blocks.
     *
     * @param given the operations whose values it takes after the inputs, in place of computing them
     */
    static RegisterRoutine forPoints(Circuit circuit, Predicate<Op> given, Backbone backbone) {
        return new RoutineAssembler(Family.of(circuit), backbone).assemble(given);
    }

    /** The one routine that runs any of the family's patches, given its row. */
    static RegisterRoutine forPatches(Family family, Backbone backbone) {
        return new RoutineAssembler(family.slots().length == 0 ? Family.of(spliced(family.body())) : family, backbone)
                .assemble(op -> false);
    }

    static Circuit spliced(Circuit circuit) {
        CircuitBuilder builder = new CircuitBuilder(circuit.inputs());
        return builder.build(builder.inline(circuit, builder.inputs()));
    }

    private RegisterRoutine assemble(Predicate<Op> given) {
        List<Op> ops = circuit.ops();
        BitSet skipped = new BitSet();
        IntStream.range(0, ops.size()).filter(op -> given.test(ops.get(op))).forEach(skipped::set);
        List<List<Integer>> turns = OperationOrder.turns(ops, skipped);
        for (int turn = 0; turn < turns.size(); turn++) {
            for (int read : wiresRead(turns.get(turn))) {
                lastTurn[read] = turn;
            }
        }
        circuit.outputs().forEach(output -> lastTurn[output] = turns.size());
        List<Integer> taken = IntStream.concat(
                        IntStream.range(0, circuit.inputs()), skipped.stream().map(op -> firstWires[op]))
                .boxed()
                .toList();
        taken.stream()
                .filter(wire -> wire >= circuit.inputs() || lastTurn[wire] >= 0)
                .forEach(this::allocate);
        for (int turn = 0; turn < turns.size(); turn++) {
            compute(turns.get(turn));
            for (int read : wiresRead(turns.get(turn))) {
                if (lastTurn[read] == turn) {
                    release(read);
                }
            }
        }
        endStretch();
        return new RegisterRoutine(
                registersOf(taken),
                instructions.toArray(RegisterRoutine.Instruction[]::new),
                registers,
                registersOf(circuit.outputs()));
    }

    private Set<Integer> wiresRead(List<Integer> turn) {
        Set<Integer> read = new LinkedHashSet<>();
        turn.forEach(op -> read.addAll(circuit.ops().get(op).arguments()));
        return read;
    }

    private void compute(List<Integer> turn) {
        turn.forEach(op -> IntStream.range(firstWires[op], firstWires[op + 1]).forEach(this::allocate));
        inHand = turn;
        pendingSteps.addAll(circuit.ops().get(turn.get(0)).accept(this));
    }

    /** The register of the operation in hand. */
    private int target() {
        return registerOf[firstWires[inHand.get(0)]];
    }

    private void allocate(int written) {
        registerOf[written] = free.isEmpty() ? registers++ : free.pop();
        live.set(registerOf[written]);
    }

    private void release(int dead) {
        free.push(registerOf[dead]);
        live.clear(registerOf[dead]);
    }

    private void endStretch() {
        if (!pendingSteps.isEmpty()) {
            instructions.add(new BasicBlock(pendingSteps, (BitSet) live.clone()));
            pendingSteps.clear();
        }
    }

    private int[] registersOf(List<Integer> wires) {
        return wires.stream().mapToInt(read -> registerOf[read]).toArray();
    }

    @Override
    public List<RegisterStep> affine(Affine op) {
        return AffineSummation.interleaved(
                inHand.stream()
                        .map(each -> new AffineSummation(
                                (Affine) circuit.ops().get(each), family.places(each), registerOf[firstWires[each]]))
                        .toList(),
                read -> registerOf[read]);
    }

    @Override
    public List<RegisterStep> relu(Op.Relu op) {
        return List.of(new RegisterStep.ReluStep(target(), registerOf[op.wire()]));
    }

    @Override
    public List<RegisterStep> clamp(Op.Clamp op) {
        return List.of(new RegisterStep.ClampStep(
                target(), registerOf[op.wire()], op.limits().low(), op.limits().high()));
    }

    @Override
    public List<RegisterStep> square(Op.Square op) {
        return List.of(new RegisterStep.SquareStep(target(), registerOf[op.wire()], backbone.square(op)));
    }

    @Override
    public List<RegisterStep> product(Op.Product op) {
        return List.of(new RegisterStep.ProductStep(
                target(), registerOf[op.left()], registerOf[op.right()], backbone.product(op)));
    }

    @Override
    public List<RegisterStep> block(Op.Block op) {
        throw new IllegalStateException("blocks are spliced in before assembly");
    }

    /** A gate is no step, but an instruction between two stretches. */
    @Override
    public List<RegisterStep> patches(Op.Patches op) {
        endStretch();
        int first = firstWires[inHand.get(0)];
        instructions.add(PatchDispatcher.of(
                op, backbone, registersOf(op.arguments()), Arrays.copyOfRange(registerOf, first, first + op.width())));
        return List.of();
    }
}
