/** The proof of a circuit's error. It reads the circuit as stored, the target's formulas and the manifold's, and takes each operation's error from the backbone. It trusts nothing that a construction found. */
@NullMarked
package dev.epsnet.proof;

import org.jspecify.annotations.NullMarked;
