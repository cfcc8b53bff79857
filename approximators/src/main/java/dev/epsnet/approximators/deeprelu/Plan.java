package dev.epsnet.approximators.deeprelu;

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
 * them again to draw them, so that counting a network takes little more memory than its circuit.
 */
final class Plan implements Unit {
    private final Template template;
    private final Material material;
    private final Function<Graph, List<Form>> inputs;
    private final Ending ending;
    private final List<FamilyPlan> families = new ArrayList<>();
    private final Deviations deviations;
    private final List<Port> results;
    private final Schedule.Timing timing;
    private final NetworkSize size;

    /** How a circuit's outputs reach the last layer. */
    enum Ending {
        /** With no activation, as the results of the whole network. */
        FINAL,
        /** Each on one neuron, lifted. */
        HELD,
        /** Each as its positive and its negative part, so that zeros stay exact and can be added up freely. */
        SPLIT
    }

    /** Plans the template. Unless it {@code readsRows}, each coefficient that varies is taken to be other than zero. */
    Plan(Template template, Material material, Function<Graph, List<Form>> inputs, Ending ending, boolean readsRows) {
        this.template = template;
        this.material = material;
        this.inputs = inputs;
        this.ending = ending;
        Wired wired = wire((family, ports, familyEnding) -> {
            Template inner = readsRows ? Template.spanningRows(family) : Template.ignoringRows(family);
            Plan body = new Plan(
                    inner,
                    material,
                    graph -> ports.stream().map(graph::portInput).toList(),
                    familyEnding,
                    readsRows);
            FamilyPlan planned = new FamilyPlan(family, body, readsRows);
            families.add(planned);
            return planned;
        });
        this.deviations = wired.deviations();
        this.results = wired.outputs().stream().map(wired.graph()::port).toList();
        NetworkSize late = count(wired, Schedule.Timing.LATE);
        // A patch that is added to others may boil many ports down to one value, which should then wait in their place.
        NetworkSize early = ending == Ending.SPLIT ? count(wired, Schedule.Timing.EARLY) : late;
        this.timing = early.weights() < late.weights() ? Schedule.Timing.EARLY : Schedule.Timing.LATE;
        this.size = timing == Schedule.Timing.EARLY ? early : late;
    }

    /** The plan of a whole network, whose inputs have signs. */
    static Plan whole(Circuit circuit, List<Interval> inputRanges, Material material, boolean readsRows) {
        return new Plan(
                Template.ignoringRows(Family.of(circuit)),
                material,
                graph -> inputRanges.stream().map(graph::signedInput).toList(),
                Ending.FINAL,
                readsRows);
    }

    private NetworkSize count(Wired wired, Schedule.Timing when) {
        Layering layering = wired.layering(when);
        Canvas.Counting counting = new Canvas.Counting();
        layering.draw(counting, 0, Tap.numbered(template.body().inputs()));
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
    public List<Port> results() {
        return results;
    }

    @Override
    public List<Tap> draw(Canvas canvas, int firstLayer, List<Tap> taps) {
        Iterator<FamilyPlan> planned = families.iterator();
        return wire((family, ports, familyEnding) -> planned.next())
                .layering(timing)
                .draw(canvas, firstLayer, taps);
    }

    private Wired wire(FamilyPlan.Planner planner) {
        Interruption.check();
        Graph graph = new Graph(material);
        Gadgets gadgets = new Gadgets(graph, template, planner);
        List<Form> values = gadgets.apply(inputs.apply(graph));
        List<Form> parts = ending == Ending.SPLIT ? gadgets.finish(values, graph::parts) : values;
        List<Form> outputs = graph.together(() ->
                gadgets.finish(parts, part -> List.of(ending == Ending.FINAL ? graph.output(part) : graph.hold(part))));
        return new Wired(graph, outputs, gadgets.deviations());
    }

    private record Wired(Graph graph, List<Form> outputs, Deviations deviations) {
        Layering layering(Schedule.Timing when) {
            return new Layering(graph, outputs.size(), when);
        }
    }
}
