package dev.epsnet.backbones.deeprelu;

/** A form, and a bound on the rounding in it. */
record RoundedSum(NeuronSum form, double rounding) {}
