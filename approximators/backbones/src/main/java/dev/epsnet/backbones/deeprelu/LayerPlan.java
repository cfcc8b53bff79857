package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Family;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * What is known of the layers for one circuit. Each family has a plan of its own, and a plan keeps no neurons: it makes
 * them again to emit them, so that counting a network takes little more memory than its circuit.
 */
final class LayerPlan implements LayerStack {
    private final FamilyTemplate template;
    private final NeuronType neuronType;
    private final Function<NeuronGraph, List<NeuronSum>> inputs;
    private final OutputEnding ending;
    private final List<FamilyPlan> families = new ArrayList<>();
    private final Deviations deviations;
    private final List<NeuronPort> results;
    private final LayerSchedule.NeuronTiming timing;
    private final NetworkSize size;

    /** How a circuit's outputs reach the last layer. */
    enum OutputEnding {
        /** With no activation, as the results of the whole network. */
        FINAL,
        /** Each on one neuron, lifted. */
        HELD,
        /** Each as its positive and its negative part, so that zeros stay exact and can be added up freely. */
        SPLIT
    }

    /** Plans the template. Unless it {@code readsRows}, each coefficient that varies is taken to be other than zero. */
    LayerPlan(
            FamilyTemplate template,
            NeuronType neuronType,
            Function<NeuronGraph, List<NeuronSum>> inputs,
            OutputEnding ending,
            boolean readsRows) {
        this.template = template;
        this.neuronType = neuronType;
        this.inputs = inputs;
        this.ending = ending;
        WiredGraph wired = wire((family, ports, familyEnding) -> {
            FamilyTemplate inner = readsRows ? FamilyTemplate.spanningRows(family) : FamilyTemplate.ofFirstRow(family);
            LayerPlan body = new LayerPlan(
                    inner,
                    neuronType,
                    graph -> ports.stream().map(graph::portInput).toList(),
                    familyEnding,
                    readsRows);
            FamilyPlan planned = new FamilyPlan(family, body, readsRows);
            families.add(planned);
            return planned;
        });
        this.deviations = wired.deviations();
        this.results = wired.outputs().stream().map(wired.graph()::port).toList();
        NetworkSize late = count(wired, LayerSchedule.NeuronTiming.LATE);
        // A patch that is added to others may reduce many ports to one value, which should then wait in their place.
        NetworkSize early = ending == OutputEnding.SPLIT ? count(wired, LayerSchedule.NeuronTiming.EARLY) : late;
        this.timing =
                early.weights() < late.weights() ? LayerSchedule.NeuronTiming.EARLY : LayerSchedule.NeuronTiming.LATE;
        this.size = timing == LayerSchedule.NeuronTiming.EARLY ? early : late;
    }

    /** The plan of a whole network, whose inputs have signs. */
    static LayerPlan whole(Circuit circuit, List<Interval> inputRanges, NeuronType neuronType, boolean readsRows) {
        return new LayerPlan(
                FamilyTemplate.ofFirstRow(Family.of(circuit)),
                neuronType,
                graph -> inputRanges.stream().map(graph::signedInput).toList(),
                OutputEnding.FINAL,
                readsRows);
    }

    private NetworkSize count(WiredGraph wired, LayerSchedule.NeuronTiming when) {
        GraphLayering layering = wired.layering(when);
        NeuronSink.CountingSink counting = new NeuronSink.CountingSink();
        layering.emit(counting, 0, LayerTap.numbered(template.body().inputs()));
        return counting.size(layering.depth());
    }

    @Override
    public NetworkSize size() {
        return size;
    }

    Deviations deviations() {
        return deviations;
    }

    @Override
    public List<NeuronPort> results() {
        return results;
    }

    @Override
    public List<LayerTap> emit(NeuronSink sink, int firstLayer, List<LayerTap> taps) {
        Iterator<FamilyPlan> planned = families.iterator();
        return wire((family, ports, familyEnding) -> planned.next())
                .layering(timing)
                .emit(sink, firstLayer, taps);
    }

    private WiredGraph wire(FamilyPlan.FamilyPlanner planner) {
        Interruption.check();
        NeuronGraph graph = new NeuronGraph(neuronType);
        OperationGadgets gadgets = new OperationGadgets(graph, template, planner);
        List<NeuronSum> values = gadgets.apply(inputs.apply(graph));
        List<NeuronSum> parts = ending == OutputEnding.SPLIT ? gadgets.finish(values, graph::parts) : values;
        List<NeuronSum> outputs = graph.together(() -> gadgets.finish(
                parts, part -> List.of(ending == OutputEnding.FINAL ? graph.output(part) : graph.hold(part))));
        if (ending == OutputEnding.FINAL) {
            gadgets.recordRelativeRounding(outputs);
        }
        return new WiredGraph(graph, outputs, gadgets.deviations());
    }

    private record WiredGraph(NeuronGraph graph, List<NeuronSum> outputs, Deviations deviations) {
        GraphLayering layering(LayerSchedule.NeuronTiming when) {
            return new GraphLayering(graph, outputs.size(), when);
        }
    }
}
