/** The sawtooth square, which is how ReLUs multiply. */
@NullMarked
package dev.epsnet.approximators.sawtooth;

import org.jspecify.annotations.NullMarked;
