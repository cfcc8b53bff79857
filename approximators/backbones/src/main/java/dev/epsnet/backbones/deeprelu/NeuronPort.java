package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.number.Interval;

/** A value that crosses the edge of a nested plan, as {@code weight * neuron + bias} with the neuron never negative. */
record NeuronPort(double weight, double bias, Interval neuronRange, Interval valueRange) {}
