package dev.epsnet.runtime.eval;

import com.google.common.base.Suppliers;
import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.CircuitBuilder;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Turns a circuit into a {@link Routine}. Blocks are spliced in, and a register is reused once its value is dead. */
final class Assembler implements Op.Visitor<Routine.Instruction> {
    private final Circuit circuit;
    private final Family family;
    private final Backbone backbone;
    private final boolean readsRuns;
    private final int[] registerOf;
    private final int[] lastReader;
    private final Deque<Integer> free = new ArrayDeque<>();
    private int registers;

    /** The first wire that the operation in hand writes. */
    private int wire;

    private int opIndex;

    private Assembler(Family family, Backbone backbone) {
        this(family, backbone, false);
    }

    private Assembler(Family family, Backbone backbone, boolean readsRuns) {
        this.readsRuns = readsRuns;
        this.family = family;
        this.circuit = family.body();
        this.registers = readsRuns ? 0 : family.slots().length;
        this.backbone = backbone;
        this.registerOf = new int[circuit.wires()];
        this.lastReader = new int[circuit.wires()];
        Arrays.fill(registerOf, -1);
        Arrays.fill(lastReader, -1);
    }

    /** The routine for whole points: every affine map of the inputs alone is a load. */
    static Routine forPoints(Circuit circuit, Backbone backbone) {
        return new Assembler(Family.of(spliced(circuit)), backbone).assemble(true);
    }

    /** The routine for a patch: each load copies one argument. */
    static Routine forPatch(Circuit circuit, Backbone backbone) {
        return new Assembler(Family.of(spliced(circuit)), backbone).assemble(false);
    }

    /** The routine for all of a family's patches at once: its first registers hold each point's own row. */
    static Routine forFamily(Family family, Backbone backbone) {
        return family.slots().length == 0
                ? forPatch(family.body(), backbone)
                : new Assembler(family, backbone).assemble(false);
    }

    /** The same, but the rows are those of the workspace's {@link Runs}. */
    static Routine forRuns(Family family, Backbone backbone) {
        return family.slots().length == 0
                ? forPatch(family.body(), backbone)
                : new Assembler(family, backbone, true).assemble(false);
    }

    private static Circuit spliced(Circuit circuit) {
        CircuitBuilder builder = new CircuitBuilder(circuit.inputs());
        return builder.build(builder.inline(circuit, builder.inputs()));
    }

    private Routine assemble(boolean loadsMaps) {
        Map<Integer, Affine> loaded = new TreeMap<>();
        Map<Integer, Integer> computed = new LinkedHashMap<>();
        int first = circuit.inputs();
        for (int index = 0; index < circuit.ops().size(); index++) {
            Op op = circuit.ops().get(index);
            if (loadsMaps
                    && op instanceof Affine map
                    && map.arguments().stream().allMatch(read -> read < circuit.inputs())) {
                loaded.put(first, map);
            } else {
                computed.put(first, index);
                for (int read : op.arguments()) {
                    lastReader[read] = first;
                }
            }
            first += op.width();
        }
        circuit.outputs().forEach(output -> lastReader[output] = Integer.MAX_VALUE);
        IntStream.range(0, circuit.inputs())
                .filter(input -> lastReader[input] >= 0)
                .forEach(input -> loaded.put(input, Affine.of(input)));
        List<Routine.Load> loads = new ArrayList<>();
        loaded.forEach((written, map) -> loads.add(new Routine.Load(allocate(written), map, dense(map))));
        List<Routine.Instruction> instructions = new ArrayList<>();
        computed.forEach((written, index) -> {
            Op op = circuit.ops().get(index);
            wire = written;
            opIndex = index;
            IntStream.range(written, written + op.width()).forEach(this::allocate);
            instructions.add(op.accept(this));
            op.arguments().stream()
                    .distinct()
                    .filter(read -> lastReader[read] == written)
                    .forEach(read -> free.push(registerOf[read]));
        });
        return new Routine(
                loads, instructions.toArray(Routine.Instruction[]::new), registers, registersOf(circuit.outputs()));
    }

    private double[] dense(Affine map) {
        boolean readsAll = map.size() == circuit.inputs()
                && IntStream.range(0, map.size()).allMatch(term -> map.wire(term) == term);
        return IntStream.range(0, readsAll ? map.size() : 0)
                .mapToDouble(map::weight)
                .toArray();
    }

    private int allocate(int written) {
        registerOf[written] = free.isEmpty() ? registers++ : free.pop();
        return registerOf[written];
    }

    private int[] registersOf(List<Integer> wires) {
        return wires.stream().mapToInt(read -> registerOf[read]).toArray();
    }

    @Override
    public Routine.Instruction affine(Affine op) {
        WeightedSum sum = WeightedSum.of(op, read -> registerOf[read]);
        int result = registerOf[wire];
        int[] places = family.places(opIndex);
        if (places.length > 0 && readsRuns) {
            return (values, count, workspace) -> workspace.runs.compute(sum, places, values, values[result]);
        }
        if (places.length > 0) {
            return (values, count, workspace) -> sum.computeVarying(values, places, values[result], count);
        }
        return (values, count, workspace) -> sum.compute(values, values[result], count);
    }

    @Override
    public Routine.Instruction relu(Op.Relu op) {
        return clamp(op.wire(), Interval.NON_NEGATIVE);
    }

    @Override
    public Routine.Instruction clamp(Op.Clamp op) {
        return clamp(op.wire(), op.limits());
    }

    private Routine.Instruction clamp(int read, Interval limits) {
        int argument = registerOf[read];
        int result = registerOf[wire];
        return (values, count, workspace) ->
                Loops.clamp(values[argument], limits.low(), limits.high(), values[result], count);
    }

    @Override
    public Routine.Instruction square(Op.Square op) {
        Backbone.Kernel kernel = backbone.square(op);
        int argument = registerOf[op.wire()];
        int result = registerOf[wire];
        return (values, count, workspace) -> kernel.apply(values[argument], values[result], count);
    }

    @Override
    public Routine.Instruction product(Op.Product op) {
        Backbone.PairKernel kernel = backbone.product(op);
        int left = registerOf[op.left()];
        int right = registerOf[op.right()];
        int result = registerOf[wire];
        return (values, count, workspace) -> kernel.apply(values[left], values[right], values[result], count);
    }

    @Override
    public Routine.Instruction block(Op.Block op) {
        throw new IllegalStateException("blocks are spliced in before assembly");
    }

    @Override
    public Routine.Instruction patches(Op.Patches op) {
        int[] arguments = registersOf(op.arguments());
        int[] results = Arrays.copyOfRange(registerOf, wire, wire + op.width());
        return op.gate().accept(new Gate.Visitor<>() {
            @Override
            public Routine.Instruction nearest(Gate.Nearest gate) {
                return new Router(gate, backbone.softmaxSharpness(op), patchRoutines(op), arguments, results);
            }

            @Override
            public Routine.Instruction support(Gate.Support gate) {
                return new Adder(
                        RegionIndex.of(gate.regions()),
                        op.families(),
                        each -> forFamily(each, backbone),
                        arguments,
                        results);
            }

            @Override
            public Routine.Instruction blend(Gate.Blend gate) {
                return new Blender(
                        gate,
                        op.families(),
                        op.families().stream()
                                .map(each -> forRuns(each, backbone))
                                .toList(),
                        arguments,
                        results);
            }
        });
    }

    /** Each is assembled when its patch first opens, so that a few points cost little however large the model. */
    private List<Supplier<Routine>> patchRoutines(Op.Patches op) {
        return op.families().stream()
                .flatMap(each -> IntStream.range(0, each.size())
                        .<Supplier<Routine>>mapToObj(
                                patch -> Suppliers.memoize(() -> forPatch(each.patch(patch), backbone))))
                .toList();
    }
}
