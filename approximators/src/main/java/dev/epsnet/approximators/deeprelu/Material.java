package dev.epsnet.approximators.deeprelu;

import dev.epsnet.api.network.Activation;
import dev.epsnet.api.number.Precision;

/** What a network's neurons are made of. */
record Material(Activation activation, Precision precision) {}
