/** Sparse Chebyshev series in a few variables. */
@NullMarked
package dev.epsnet.proof.chebyshev;

import org.jspecify.annotations.NullMarked;
