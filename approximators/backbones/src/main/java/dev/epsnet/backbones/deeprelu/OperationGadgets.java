package dev.epsnet.backbones.deeprelu;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.circuit.Gate;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.number.Rounding;
import dev.epsnet.api.spi.Deviations;
import dev.epsnet.proof.sawtooth.SawtoothProduct;
import dev.epsnet.proof.sawtooth.SawtoothSquare;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds the neurons for each operation of one circuit to a graph, and records how far each may err. */
final class OperationGadgets implements Op.Visitor<List<NeuronSum>> {
    private final NeuronGraph graph;
    private final FamilyTemplate template;
    private final Circuit circuit;
    private final FamilyPlan.FamilyPlanner planner;
    private final List<NeuronSum> wires = new ArrayList<>();
    private final int[] readers;
    private final WireForm[] forms;
    private final RecordedDeviations deviations;
    private int opIndex;

    OperationGadgets(NeuronGraph graph, FamilyTemplate template, FamilyPlan.FamilyPlanner planner) {
        this.graph = graph;
        this.template = template;
        this.circuit = template.body();
        this.planner = planner;
        int count = circuit.wires();
        this.readers = circuit.readers();
        this.deviations = new RecordedDeviations(
                new double[count],
                new double[count],
                new BitSet(),
                new double[circuit.outputs().size()],
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>());

        this.forms = new WireForm[count];
        Arrays.fill(forms, WireForm.ANY);
        for (Op op : circuit.ops()) {
            WireForm needed = op.accept(WireForm.NEEDED);
            op.arguments().forEach(wire -> forms[wire] = forms[wire].atLeast(needed));
        }
    }

    /** The circuit's outputs, given its inputs. */
    List<NeuronSum> apply(List<NeuronSum> inputs) {
        inputs.forEach(this::write);
        for (Op op : circuit.ops()) {
            op.accept(this).forEach(this::write);
            opIndex++;
        }
        return read(circuit.outputs());
    }

    /** Passes each output, or each of its parts in turn, through a further step whose rounding is recorded. */
    List<NeuronSum> finish(List<NeuronSum> parts, Function<NeuronSum, List<NeuronSum>> step) {
        List<NeuronSum> finished = new ArrayList<>();
        double[] roundings = deviations.outputs();
        for (int part = 0; part < parts.size(); part++) {
            finished.addAll(step.apply(parts.get(part)));
            int output = part / (parts.size() / roundings.length);
            roundings[output] = Rounding.sumUp(roundings[output], graph.takeRounding());
        }
        return finished;
    }

    /** Records the relative rounding of those outputs of the whole network that have one. */
    void recordRelativeRounding(List<NeuronSum> outputs) {
        LayerSchedule schedule = new LayerSchedule(graph.neurons(), LayerSchedule.NeuronTiming.LATE);
        for (int output = 0; output < outputs.size(); output++) {
            deviations
                    .relativeOutputs()
                    .put(
                            output,
                            graph.relativeRounding(outputs.get(output).sum().wire(0), schedule));
        }
    }

    Deviations deviations() {
        return deviations;
    }

    private void write(NeuronSum value) {
        int wire = wires.size();
        wires.add(
                switch (forms[wire]) {
                    case PORT -> graph.asPort(value);
                    case FACTOR -> graph.factor(value);
                    case ANY -> readers[wire] > 1 ? graph.share(value) : value;
                });
        if (!graph.keepsZero(wires.get(wire))) {
            deviations.losingZero().set(wire);
        }
        deviations.roundings()[wire] = Rounding.inflate(deviations.roundings()[wire] + graph.takeRounding());
    }

    private List<NeuronSum> read(List<Integer> read) {
        return read.stream().map(wires::get).toList();
    }

    @Override
    public List<NeuronSum> affine(Affine op) {
        return List.of(template.varying(opIndex, wires).map(graph::varying).orElseGet(() -> graph.combine(op, wires)));
    }

    @Override
    public List<NeuronSum> relu(Op.Relu op) {
        return List.of(graph.relu(wires.get(op.wire())));
    }

    /** Two neurons in a row, not side by side, so that a long sum is read once. A limit out of reach costs none. */
    @Override
    public List<NeuronSum> clamp(Op.Clamp op) {
        NeuronSum value = wires.get(op.wire());
        Interval limits = op.limits();
        // Inputs may stray from their ranges, and the network should be the circuit's function even then.
        Interval known =
                graph.readsInputs(value) ? value.range().hull(limits.widen(limits.magnitude())) : value.range();
        value = new NeuronSum(value.sum(), known);
        if (known.low() < limits.low()) {
            value = graph.combine(1, graph.relu(graph.combine(1, value, -limits.low())), limits.low());
        }
        if (known.high() > limits.high()) {
            value = graph.combine(-1, graph.relu(graph.combine(-1, value, limits.high())), limits.high());
        }
        return List.of(value);
    }

    @Override
    public List<NeuronSum> square(Op.Square op) {
        SawtoothSquare sawtooth = SawtoothSquare.of(op);
        RoundedSum square = SquareGadget.square(graph, wires.get(op.wire()), sawtooth);
        deviations.approximations()[wires.size()] = sawtooth.error();
        deviations.roundings()[wires.size()] = square.rounding();
        return List.of(square.value());
    }

    @Override
    public List<NeuronSum> product(Op.Product op) {
        SawtoothProduct sawtooth = SawtoothProduct.of(op.tolerance());
        List<NeuronSum> read = read(op.arguments()).stream().map(graph::factor).toList();
        RoundedSum product = ProductGadget.product(graph, read.get(0), read.get(1), sawtooth.teeth());
        deviations.approximations()[wires.size()] = sawtooth.error();
        deviations.roundings()[wires.size()] = product.rounding();
        deviations.losingZero().set(wires.size(), !read.stream().allMatch(ProductGadget::scalesExactly));
        return List.of(product.value());
    }

    @Override
    public List<NeuronSum> block(Op.Block op) {
        OperationGadgets inner = new OperationGadgets(graph, FamilyTemplate.ofFirstRow(Family.of(op.body())), planner);
        deviations.bodies().put(opIndex, new TreeMap<>(Map.of(0, inner.deviations)));
        return inner.apply(read(op.arguments()));
    }

    @Override
    public List<NeuronSum> patches(Op.Patches op) {
        List<NeuronSum> arguments = read(op.arguments());
        List<RoundedSum> results = op.gate().accept(new Gate.Visitor<>() {
            @Override
            public List<RoundedSum> nearest(Gate.Nearest gate) {
                List<List<NeuronSum>> values = plans(op, arguments, LayerPlan.OutputEnding.HELD).stream()
                        .flatMap(family -> IntStream.range(0, family.patches()).mapToObj(family::patch))
                        .map(patch -> graph.nest(patch, arguments))
                        .toList();
                NearestGateGadget gadget = new NearestGateGadget(graph, gate, arguments);
                deviations.gaps().put(opIndex, gadget.gapRounding());
                return IntStream.range(0, op.width())
                        .mapToObj(output -> gadget.join(
                                output,
                                values.stream().map(patch -> patch.get(output)).toList()))
                        .toList();
            }

            @Override
            public List<RoundedSum> support(Gate.Support gate) {
                return SumGateGadget.sums(
                        graph, gate.ranges(), plans(op, arguments, LayerPlan.OutputEnding.SPLIT), arguments);
            }

            @Override
            public List<RoundedSum> blend(Gate.Blend gate) {
                RoundedSum best =
                        NearestGateGadget.max(graph, NearestGateGadget.scores(graph, gate.scores(), arguments));
                List<NeuronSum> handed = Stream.concat(arguments.stream(), Stream.of(graph.asPort(best.value())))
                        .toList();
                deviations.gaps().put(opIndex, Rounding.inflate(best.rounding() + graph.takeRounding()));
                return SumGateGadget.sums(
                        graph, gate.ranges(), plans(op, handed, LayerPlan.OutputEnding.SPLIT), handed);
            }
        });
        for (int output = 0; output < op.width(); output++) {
            deviations.roundings()[wires.size() + output] = results.get(output).rounding();
        }
        return results.stream().map(RoundedSum::value).toList();
    }

    /** Plans each family, and records its deviations under the number of its first patch. */
    private List<FamilyPlan> plans(Op.Patches op, List<NeuronSum> arguments, LayerPlan.OutputEnding ending) {
        List<NeuronPort> entrances = arguments.stream().map(graph::port).toList();
        List<FamilyPlan> plans = new ArrayList<>();
        NavigableMap<Integer, Deviations> bodies = new TreeMap<>();
        int first = 0;
        for (Family family : op.families()) {
            FamilyPlan plan = planner.plan(family, entrances, ending);
            plans.add(plan);
            bodies.put(first, plan.body().deviations());
            first += family.size();
        }
        deviations.bodies().put(opIndex, bodies);
        return plans;
    }

    private record RecordedDeviations(
            double[] approximations,
            double[] roundings,
            BitSet losingZero,
            double[] outputs,
            Map<Integer, Double> relativeOutputs,
            Map<Integer, Double> gaps,
            Map<Integer, NavigableMap<Integer, Deviations>> bodies)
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
        public boolean keepsZero(int wire) {
            return !losingZero.get(wire);
        }

        @Override
        public double outputRounding(int output) {
            return outputs[output];
        }

        @Override
        public double relativeRounding(int output) {
            return relativeOutputs.getOrDefault(output, Double.POSITIVE_INFINITY);
        }

        @Override
        public double gap(int op) {
            return requireNonNull(gaps.get(op));
        }

        @Override
        public Deviations body(int op, int body) {
            return requireNonNull(bodies.get(op)).floorEntry(body).getValue();
        }
    }
}
