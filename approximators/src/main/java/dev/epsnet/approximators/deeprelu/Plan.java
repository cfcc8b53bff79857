package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.NetworkSize;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Deviations;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What is known of the layers for one circuit. Each patch has a plan of its own, and a plan keeps no neurons: it makes
 * them again to draw them, so that counting a network takes little more memory than its circuit.
 */
final class Plan {
    private final Circuit circuit;
    private final Activation activation;
    private final Function<Graph, List<Form>> inputs;
    private final boolean isWhole;
    private final List<Plan> patches = new ArrayList<>();
    private final Deviations deviations;
    private final List<Port> results;
    private final NetworkSize size;

    private Plan(Circuit circuit, Activation activation, Function<Graph, List<Form>> inputs, boolean isWhole) {
        this.circuit = circuit;
        this.activation = activation;
        this.inputs = inputs;
        this.isWhole = isWhole;
        Wired wired = wire((body, ports) -> {
            Plan patch = new Plan(
                    body,
                    activation,
                    graph -> ports.stream().map(graph::portInput).toList(),
                    false);
            patches.add(patch);
            return patch;
        });
        this.deviations = wired.deviations();
        this.results = wired.outputs().stream().map(wired.graph()::port).toList();
        Canvas.Counting counting = new Canvas.Counting();
        wired.layering().draw(counting, 0, Tap.numbered(circuit.inputs()));
        this.size = counting.size(wired.layering().depth());
    }

    /** The plan of a whole network, whose inputs have signs and whose last layer has no activation. */
    static Plan whole(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        return new Plan(
                circuit,
                activation,
                graph -> inputRanges.stream().map(graph::signedInput).toList(),
                true);
    }

    /** The size, counting the neurons of the last layer too. */
    NetworkSize size() {
        return size;
    }

    Deviations deviations() {
        return deviations;
    }

    List<Port> results() {
        return results;
    }

    /** Draws the layers from {@code firstLayer} on, and returns where the results are in the last. */
    List<Tap> draw(Canvas canvas, int firstLayer, List<Tap> taps) {
        Iterator<Plan> planned = patches.iterator();
        return wire((body, ports) -> planned.next()).layering().draw(canvas, firstLayer, taps);
    }

    private Wired wire(BiFunction<Circuit, List<Port>, Plan> planner) {
        Graph graph = new Graph(activation);
        Gadgets gadgets = new Gadgets(graph, circuit, planner);
        List<Form> values = gadgets.apply(inputs.apply(graph));
        List<Form> outputs = graph.together(() -> gadgets.finish(values, isWhole ? graph::output : graph::hold));
        return new Wired(graph, outputs, gadgets.deviations(), new Layering(graph, outputs.size()));
    }

    private record Wired(Graph graph, List<Form> outputs, Deviations deviations, Layering layering) {}
}
