/** Function classes: the norm of a target in one, and its local Taylor polynomials. */
@NullMarked
package dev.epsnet.proof.norm;

import org.jspecify.annotations.NullMarked;
