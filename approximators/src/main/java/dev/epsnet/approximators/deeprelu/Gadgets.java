package dev.epsnet.approximators.deeprelu;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.approximators.sawtooth.Sawtooth;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Adds the neurons for each operation of one circuit to a graph, and records how far each may err. */
final class Gadgets implements Op.Visitor<List<Form>> {
    private final Graph graph;
    private final Circuit circuit;
    private final BiFunction<Circuit, List<Port>, Plan> planner;
    private final List<Form> wires = new ArrayList<>();
    private final int[] readers;
    private final BitSet ports = new BitSet();
    private final Recorded deviations;
    private int opIndex;

    /** {@code planner} plans a patch, given its ports. */
    Gadgets(Graph graph, Circuit circuit, BiFunction<Circuit, List<Port>, Plan> planner) {
        this.graph = graph;
        this.circuit = circuit;
        this.planner = planner;
        int count = circuit.wires();
        this.readers = new int[count];
        this.deviations = new Recorded(
                new double[count],
                new double[count],
                new double[circuit.outputs().size()],
                new HashMap<>(),
                new HashMap<>());
        circuit.outputs().forEach(wire -> readers[wire]++);
        for (Op op : circuit.ops()) {
            op.arguments().forEach(wire -> readers[wire]++);
            if (op instanceof Op.Patches) {
                op.arguments().forEach(ports::set);
            }
        }
    }

    /** The circuit's outputs, given its inputs. */
    List<Form> apply(List<Form> inputs) {
        inputs.forEach(this::write);
        for (Op op : circuit.ops()) {
            op.accept(this).forEach(this::write);
            opIndex++;
        }
        return read(circuit.outputs());
    }

    /** The outputs, each passed through a last step whose rounding is recorded. */
    List<Form> finish(List<Form> outputs, UnaryOperator<Form> lastStep) {
        List<Form> finished = new ArrayList<>();
        for (Form output : outputs) {
            finished.add(lastStep.apply(output));
            deviations.outputs()[finished.size() - 1] = graph.takeRounding();
        }
        return finished;
    }

    Deviations deviations() {
        return deviations;
    }

    private void write(Form value) {
        int wire = wires.size();
        if (ports.get(wire)) {
            wires.add(graph.asPort(value));
        } else {
            wires.add(readers[wire] > 1 ? graph.share(value) : value);
        }
        deviations.roundings()[wire] = Rounding.inflate(deviations.roundings()[wire] + graph.takeRounding());
    }

    private List<Form> read(List<Integer> read) {
        return read.stream().map(wires::get).toList();
    }

    @Override
    public List<Form> affine(Affine op) {
        return List.of(graph.combine(op, wires));
    }

    @Override
    public List<Form> relu(Op.Relu op) {
        return List.of(graph.relu(wires.get(op.wire())));
    }

    /** Two neurons in a row, not side by side, so that a long sum is read once. A limit out of reach costs none. */
    @Override
    public List<Form> clamp(Op.Clamp op) {
        Form value = wires.get(op.wire());
        Interval limits = op.limits();
        // Inputs may stray from their ranges, and the network should be the circuit's function even then.
        Interval known =
                graph.readsInputs(value) ? value.range().hull(limits.widen(limits.magnitude())) : value.range();
        value = new Form(value.sum(), known);
        if (known.low() < limits.low()) {
            value = graph.combine(1, graph.relu(graph.combine(1, value, -limits.low())), limits.low());
        }
        if (known.high() > limits.high()) {
            value = graph.combine(-1, graph.relu(graph.combine(-1, value, limits.high())), limits.high());
        }
        return List.of(value);
    }

    @Override
    public List<Form> square(Op.Square op) {
        Sawtooth sawtooth = Sawtooth.of(op);
        Rounded square = SquareGadget.square(graph, wires.get(op.wire()), sawtooth);
        deviations.approximations()[wires.size()] = sawtooth.error();
        deviations.roundings()[wires.size()] = square.rounding();
        return List.of(square.form());
    }

    @Override
    public List<Form> block(Op.Block op) {
        Gadgets inner = new Gadgets(graph, op.body(), planner);
        deviations.bodies().put(opIndex, List.of(inner.deviations));
        return inner.apply(read(op.arguments()));
    }

    @Override
    public List<Form> patches(Op.Patches op) {
        List<Form> arguments = read(op.arguments());
        List<Port> entrances = arguments.stream().map(graph::port).toList();
        List<Plan> plans =
                op.bodies().stream().map(body -> planner.apply(body, entrances)).toList();
        List<List<Form>> values =
                plans.stream().map(plan -> graph.nest(plan, arguments)).toList();
        GateGadget gate = new GateGadget(graph, (Gate.Nearest) op.gate(), arguments);
        deviations.bodies().put(opIndex, plans.stream().map(Plan::deviations).toList());
        deviations.gaps().put(opIndex, gate.gapRounding());
        List<Form> joined = new ArrayList<>();
        for (int output = 0; output < op.width(); output++) {
            int column = output;
            Rounded result = gate.join(
                    output, values.stream().map(patch -> patch.get(column)).toList());
            deviations.roundings()[wires.size() + output] = result.rounding();
            joined.add(result.form());
        }
        return joined;
    }

    private record Recorded(
            double[] approximations,
            double[] roundings,
            double[] outputs,
            Map<Integer, Double> gaps,
            Map<Integer, List<Deviations>> bodies)
            implements Deviations {
        @Override
        public double approximation(int wire) {
            return approximations[wire];
        }

        @Override
        public double rounding(int wire) {
            return roundings[wire];
        }

        @Override
        public double outputRounding(int output) {
            return outputs[output];
        }

        @Override
        public double gap(int op) {
            return requireNonNull(gaps.get(op));
        }

        @Override
        public Deviations body(int op, int body) {
            return requireNonNull(bodies.get(op)).get(body);
        }
    }
}
