/** Sparse Chebyshev series in a few variables. */
@NullMarked
package dev.epsnet.approximators.series;

import org.jspecify.annotations.NullMarked;
