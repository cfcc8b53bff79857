/** Turns Chebyshev series into circuits with as few squares, and as few teeth, as a tolerance allows. */
@NullMarked
package dev.epsnet.constructions.compact.synthesis;

import org.jspecify.annotations.NullMarked;
