/** Rigorous bounds that hold for a circuit at every input: the ranges of its wires, and how strongly each error reaches the outputs. They need no target. */
@NullMarked
package dev.epsnet.proof.bounds;

import org.jspecify.annotations.NullMarked;
