package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;

/**
 * A node of the {@link NeuronGraph}.
 *
 * @param argument what it computes before its activation, over earlier neurons
 * @param sum holds its real argument, if it is one plain neuron
 * @param range holds its real, rounded value
 * @param magnitude bounds the terms that a reader adds up to get that value, which exceeds the value itself where the
 *     rectifier has several units
 * @param group the first of the neurons that must keep their distances in layers from this one
 * @param delay how many layers after the start of its group it comes
 * @param readsDirectly whether its terms must reach it one by one, and not inside a running sum
 */
record GraphNeuron(
        NeuronRole role,
        Affine argument,
        Interval sum,
        Rectifier rectifier,
        Interval range,
        double magnitude,
        int group,
        int delay,
        boolean readsDirectly) {
    enum NeuronRole {
        /** An input of the whole network. It has a sign, so it cannot pass through a layer by itself. */
        SIGNED_INPUT,
        /** A neuron outside this graph: a port of a nested plan seen from inside, or its result seen from outside. */
        GIVEN,
        /** Its argument is never negative, so the activation leaves it alone. */
        PASSING,
        RECTIFYING,
        /** No neuron, but the first layer of a nested plan. Its argument lists the plan's ports. */
        ENTRY
    }
}
