package dev.epsnet.backbones.deeprelu;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.error.Interruption;
import dev.epsnet.api.network.Rectifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Turns a graph into strict layers. An edge that skips a layer needs a neuron there: either a copy of its source or a
 * running sum for its reader. One such neuron serves all the edges at its end, so the fewest are a minimum vertex
 * cover of the waiting edges.
 */
final class GraphLayering {
    private final NeuronGraph graph;
    private final List<GraphNeuron> neurons;
    private final LayerSchedule schedule;
    private final int outputs;

    /** The graph's last neurons are its outputs. */
    GraphLayering(NeuronGraph graph, int outputs, LayerSchedule.NeuronTiming timing) {
        this.graph = graph;
        this.neurons = graph.neurons();
        this.schedule = new LayerSchedule(neurons, timing);
        this.outputs = outputs;
    }

    int depth() {
        return schedule.depth();
    }

    /** Emits the layers from {@code firstLayer} on, reading the inputs at the taps, and returns the outputs' taps. */
    List<LayerTap> emit(NeuronSink sink, int firstLayer, List<LayerTap> inputs) {
        LayerSweep sweep = new LayerSweep(sink, inputs);
        for (int layer = 0; layer < depth(); layer++) {
            sweep.emit(layer, firstLayer + layer);
        }
        return List.of(Arrays.copyOfRange(sweep.taps, neurons.size() - outputs, neurons.size()));
    }

    private record WaitingEdge(int reader, double weight) {}

    /** One pass over the layers, in order. */
    private final class LayerSweep {
        private final NeuronSink sink;
        private final LayerTap[] taps = new LayerTap[neurons.size()];
        private final List<List<WaitingEdge>> waiting = new ArrayList<>();
        private final List<List<Integer>> due = new ArrayList<>();
        private final BitSet available = new BitSet();

        /** The next row of each neuron that is due now, or whose running sum has begun. */
        private final Map<Integer, WeightRow> rows = new LinkedHashMap<>();

        /** The part of a neuron's bias that its running sum does not hold. */
        private final double[] biases = new double[neurons.size()];

        LayerSweep(NeuronSink sink, List<LayerTap> inputs) {
            this.sink = sink;
            IntStream.range(0, depth()).forEach(layer -> due.add(new ArrayList<>()));
            for (int id = 0; id < neurons.size(); id++) {
                waiting.add(new ArrayList<>());
                Affine argument = neurons.get(id).argument();
                biases[id] = argument.bias();
                if (id < inputs.size()) {
                    taps[id] = inputs.get(id);
                    available.set(id);
                } else if (schedule.isUsed(id)) {
                    due.get(schedule.layer(id)).add(id);
                    for (int term = 0; term < argument.size(); term++) {
                        waiting.get(argument.wire(term)).add(new WaitingEdge(id, argument.weight(term)));
                    }
                }
            }
        }

        void emit(int layer, int sinkLayer) {
            Interruption.check();
            due.get(layer).forEach(id -> rows.computeIfAbsent(id, key -> new WeightRow(0)));
            beginRunningSums();
            available.stream().forEach(this::deliver);
            for (int id : due.get(layer)) {
                emitNeuron(id, requireNonNull(rows.remove(id)), sinkLayer);
            }
            rows.replaceAll((id, row) -> WeightRow.reading(row.emit(sink, sinkLayer, 0, Rectifier.PLAIN)));
            for (int id = available.nextSetBit(0); id >= 0; id = available.nextSetBit(id + 1)) {
                if (waiting.get(id).isEmpty()) {
                    available.clear(id);
                } else {
                    taps[id] = WeightRow.reading(taps[id]).emit(sink, sinkLayer, 0, Rectifier.PLAIN);
                }
            }
            due.get(layer).forEach(available::set);
        }

        private void beginRunningSums() {
            available.stream()
                    .filter(id -> neurons.get(id).role() == GraphNeuron.NeuronRole.SIGNED_INPUT)
                    .forEach(id -> waiting.get(id).forEach(edge -> beginRunningSum(edge.reader())));
            VertexCover cover = new VertexCover();
            available.stream().filter(id -> !mustBeCopied(id)).forEach(id -> {
                for (WaitingEdge edge : waiting.get(id)) {
                    if (!rows.containsKey(edge.reader())) {
                        cover.addEdge(id, edge.reader());
                    }
                }
            });
            cover.readers().forEach(this::beginRunningSum);
        }

        private boolean mustBeCopied(int id) {
            for (WaitingEdge edge : waiting.get(id)) {
                if (neurons.get(edge.reader()).readsDirectly() && !rows.containsKey(edge.reader())) {
                    return true;
                }
            }
            return false;
        }

        private void beginRunningSum(int id) {
            if (!rows.containsKey(id)) {
                double lift = Math.max(biases[id], graph.deficit(neurons.get(id).argument()));
                biases[id] -= lift;
                rows.put(id, new WeightRow(lift));
            }
        }

        private void deliver(int source) {
            waiting.get(source).removeIf(edge -> {
                WeightRow row = rows.get(edge.reader());
                if (row != null) {
                    row.add(taps[source], edge.weight());
                }
                return row != null;
            });
        }

        private void emitNeuron(int id, WeightRow row, int sinkLayer) {
            GraphNeuron neuron = neurons.get(id);
            if (neuron.role() == GraphNeuron.NeuronRole.ENTRY) {
                NeuronGraph.NestedStack nested = graph.nestedAt(id);
                List<LayerTap> results = sink.nest(
                        nested.stack(),
                        sinkLayer,
                        nested.ports().stream().map(port -> taps[port]).toList());
                for (int i = 0; i < results.size(); i++) {
                    taps[id + 1 + i] = results.get(i);
                }
            } else if (neuron.role() != GraphNeuron.NeuronRole.GIVEN) {
                taps[id] = graph.varyingAt(id)
                        .map(half -> sink.varying(
                                sinkLayer,
                                half,
                                Arrays.stream(half.varying().sources())
                                        .mapToObj(source -> taps[source])
                                        .toList(),
                                neuron.rectifier()))
                        .orElseGet(() -> row.emit(sink, sinkLayer, biases[id], neuron.rectifier()));
                sink.bound(sinkLayer, taps[id].position(), neuron.sum());
            }
        }
    }
}
