package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.number.Interval;

/** A value that crosses the edge of a nested plan, as {@code weight * neuron + bias} with the neuron never negative. */
record Port(double weight, double bias, Interval neuronRange, Interval valueRange) {}
