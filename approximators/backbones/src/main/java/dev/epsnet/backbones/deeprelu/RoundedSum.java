package dev.epsnet.backbones.deeprelu;

/** A value, and a bound on the rounding in it. */
record RoundedSum(NeuronSum value, double rounding) {}
