package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.circuit.Affine;
import dev.epsnet.api.number.Interval;

/**
 * A value that the network has but may not have computed yet: an affine map of neurons.
 *
 * @param sum a map whose wires are the numbers of neurons
 * @param range holds the map's exact value on the neurons' real, rounded values
 */
record NeuronSum(Affine sum, Interval range) {}
