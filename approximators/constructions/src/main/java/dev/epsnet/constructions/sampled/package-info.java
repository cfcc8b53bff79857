/** Checks of a network's error that sample, and so prove nothing. */
@NullMarked
package dev.epsnet.constructions.sampled;

import org.jspecify.annotations.NullMarked;
