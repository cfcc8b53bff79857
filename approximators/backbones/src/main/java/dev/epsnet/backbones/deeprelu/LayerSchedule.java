package dev.epsnet.backbones.deeprelu;

import java.util.Arrays;
import java.util.List;

/** The layer of each neuron, from 0, within the shortest depth that they allow. */
final class LayerSchedule {
    private static final int UNUSED = Integer.MAX_VALUE;

    private final List<GraphNeuron> neurons;
    private final int[] groupStarts;
    private final int depth;

    /** When a neuron is computed, if several layers would do. */
    enum NeuronTiming {
        /** Mostly the better: a computation has fewer arguments than intermediate results, so it is they that should wait. */
        LATE,
        EARLY
    }

    /** The last group of the neurons is the outputs. */
    LayerSchedule(List<GraphNeuron> neurons, NeuronTiming timing) {
        this.neurons = neurons;
        this.groupStarts = new int[neurons.size()];
        int outputs = neurons.get(neurons.size() - 1).group();
        for (int id = 0; id < neurons.size(); id++) {
            moveAfterSources(id);
        }
        int lastLayer = groupStarts[outputs];
        this.depth = lastLayer + 1;
        int[] earliest = groupStarts.clone();
        Arrays.fill(groupStarts, UNUSED);
        groupStarts[outputs] = lastLayer;
        for (int id = neurons.size() - 1; id >= 0; id--) {
            moveSourcesBefore(id);
        }
        if (timing == NeuronTiming.EARLY) {
            Arrays.setAll(groupStarts, group -> groupStarts[group] == UNUSED ? UNUSED : earliest[group]);
        }
    }

    private void moveAfterSources(int id) {
        GraphNeuron neuron = neurons.get(id);
        if (neuron.group() == id
                && (neuron.role() == GraphNeuron.NeuronRole.SIGNED_INPUT
                        || neuron.role() == GraphNeuron.NeuronRole.GIVEN)) {
            groupStarts[id] = -1;
        }
        for (int term = 0; term < neuron.argument().size(); term++) {
            int source = neuron.argument().wire(term);
            if (neurons.get(source).group() != neuron.group()) {
                groupStarts[neuron.group()] = Math.max(groupStarts[neuron.group()], layer(source) + 1 - neuron.delay());
            }
        }
    }

    private void moveSourcesBefore(int id) {
        GraphNeuron neuron = neurons.get(id);
        for (int term = 0; isUsed(id) && term < neuron.argument().size(); term++) {
            GraphNeuron source = neurons.get(neuron.argument().wire(term));
            if (source.group() != neuron.group()) {
                groupStarts[source.group()] = Math.min(groupStarts[source.group()], layer(id) - 1 - source.delay());
            }
        }
    }

    int depth() {
        return depth;
    }

    /** Whether an output depends on the neuron's group. */
    boolean isUsed(int id) {
        return groupStarts[neurons.get(id).group()] != UNUSED;
    }

    int layer(int id) {
        return groupStarts[neurons.get(id).group()] + neurons.get(id).delay();
    }
}
