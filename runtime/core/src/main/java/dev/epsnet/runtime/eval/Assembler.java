package dev.epsnet.runtime.eval;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Turns a circuit into a {@link Routine}. Blocks are spliced in, and a register is reused once its value is dead. */
final class Assembler implements Op.Visitor<List<Step>> {
    private final Circuit circuit;
    private final Family family;
    private final Backbone backbone;
    private final int[] registerOf;
    private final int[] lastReader;
    private final Deque<Integer> free = new ArrayDeque<>();
    private final BitSet live = new BitSet();
    private final List<Routine.Instruction> instructions = new ArrayList<>();
    private final List<Step> stretch = new ArrayList<>();
    private int registers;

    /** The first wire that the operation in hand writes. */
    private int wire;

    private int opIndex;

    private Assembler(Family family, Backbone backbone) {
        this.family = family;
        this.circuit = family.body();
        this.backbone = backbone;
        this.registerOf = new int[circuit.wires()];
        this.lastReader = new int[circuit.wires()];
        Arrays.fill(registerOf, -1);
        Arrays.fill(lastReader, -1);
    }

    /**
     * The routine for whole points, from a circuit without blocks.
     *
     * @param given the operations whose values it takes after the inputs, in place of computing them
     */
    static Routine forPoints(Circuit circuit, Predicate<Op> given, Backbone backbone) {
        return new Assembler(Family.of(circuit), backbone).assemble(given);
    }

    /** The one routine that runs any of the family's patches, given its row. */
    static Routine forPatches(Family family, Backbone backbone) {
        return new Assembler(family.slots().length == 0 ? Family.of(spliced(family.body())) : family, backbone)
                .assemble(op -> false);
    }

    static Circuit spliced(Circuit circuit) {
        CircuitBuilder builder = new CircuitBuilder(circuit.inputs());
        return builder.build(builder.inline(circuit, builder.inputs()));
    }

    private Routine assemble(Predicate<Op> given) {
        List<Op> ops = circuit.ops();
        List<Integer> taken =
                new ArrayList<>(IntStream.range(0, circuit.inputs()).boxed().toList());
        Map<Integer, Integer> firstWireOfComputed = new LinkedHashMap<>();
        int first = circuit.inputs();
        for (int index = 0; index < ops.size(); first += ops.get(index++).width()) {
            if (given.test(ops.get(index))) {
                taken.add(first);
            } else {
                firstWireOfComputed.put(index, first);
                for (int read : ops.get(index).arguments()) {
                    lastReader[read] = index;
                }
            }
        }
        circuit.outputs().forEach(output -> lastReader[output] = ops.size());
        taken.stream()
                .filter(each -> each >= circuit.inputs() || lastReader[each] >= 0)
                .forEach(this::allocate);
        firstWireOfComputed.forEach(this::compute);
        endStretch();
        return new Routine(
                registersOf(taken),
                instructions.toArray(Routine.Instruction[]::new),
                registers,
                registersOf(circuit.outputs()));
    }

    private void compute(int index, int firstWire) {
        Op op = circuit.ops().get(index);
        opIndex = index;
        wire = firstWire;
        IntStream.range(wire, wire + op.width()).forEach(this::allocate);
        stretch.addAll(op.accept(this));
        op.arguments().stream()
                .distinct()
                .filter(read -> lastReader[read] == index)
                .forEach(this::release);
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
        if (!stretch.isEmpty()) {
            instructions.add(new Stretch(stretch, (BitSet) live.clone()));
            stretch.clear();
        }
    }

    private int[] registersOf(List<Integer> wires) {
        return wires.stream().mapToInt(read -> registerOf[read]).toArray();
    }

    @Override
    public List<Step> affine(Affine op) {
        return Step.summing(op, family.places(opIndex), read -> registerOf[read], registerOf[wire]);
    }

    @Override
    public List<Step> relu(Op.Relu op) {
        return List.of(new Step.Clamp(registerOf[wire], registerOf[op.wire()], 0, Double.POSITIVE_INFINITY));
    }

    @Override
    public List<Step> clamp(Op.Clamp op) {
        return List.of(new Step.Clamp(
                registerOf[wire],
                registerOf[op.wire()],
                op.limits().low(),
                op.limits().high()));
    }

    @Override
    public List<Step> square(Op.Square op) {
        return List.of(new Step.Square(registerOf[wire], registerOf[op.wire()], backbone.square(op)));
    }

    @Override
    public List<Step> product(Op.Product op) {
        return List.of(new Step.Product(
                registerOf[wire], registerOf[op.left()], registerOf[op.right()], backbone.product(op)));
    }

    @Override
    public List<Step> block(Op.Block op) {
        throw new IllegalStateException("blocks are spliced in before assembly");
    }

    /** A gate is no step, but an instruction between two stretches. */
    @Override
    public List<Step> patches(Op.Patches op) {
        endStretch();
        instructions.add(Dispatcher.of(
                op, backbone, registersOf(op.arguments()), Arrays.copyOfRange(registerOf, wire, wire + op.width())));
        return List.of();
    }
}
