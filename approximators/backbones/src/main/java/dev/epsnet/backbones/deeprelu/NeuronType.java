package dev.epsnet.backbones.deeprelu;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Precision;

/** What a network's neurons are made of. */
record NeuronType(Activation activation, Precision precision) {}
