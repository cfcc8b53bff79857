/** Coordinates for parts of a manifold, and polynomials fitted in them. */
@NullMarked
package dev.epsnet.constructions.compact.localfit;

import org.jspecify.annotations.NullMarked;
