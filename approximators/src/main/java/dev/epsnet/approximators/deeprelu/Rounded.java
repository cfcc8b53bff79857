package dev.epsnet.approximators.deeprelu;

/** A form, and a bound on the rounding in it. */
record Rounded(Form form, double rounding) {}
