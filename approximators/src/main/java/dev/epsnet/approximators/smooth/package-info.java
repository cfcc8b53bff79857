/** Function classes: the norm of a target in one, and its local Taylor polynomials. */
@NullMarked
package dev.epsnet.approximators.smooth;

import org.jspecify.annotations.NullMarked;
