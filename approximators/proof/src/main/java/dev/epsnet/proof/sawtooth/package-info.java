/** The sawtooth square, which is how ReLUs multiply. */
@NullMarked
package dev.epsnet.proof.sawtooth;

import org.jspecify.annotations.NullMarked;
