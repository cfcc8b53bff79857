/** Coordinates for parts of a manifold, and polynomials fitted in them. */
@NullMarked
package dev.epsnet.approximators.charts;

import org.jspecify.annotations.NullMarked;
