/** Taylor models: polynomials with a rigorous remainder, for every function of the formula language. */
@NullMarked
package dev.epsnet.proof.taylormodel;

import org.jspecify.annotations.NullMarked;
