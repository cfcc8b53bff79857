/** Taylor polynomials under hats on a grid: the network that both ReLU papers share, and its error. */
@NullMarked
package dev.epsnet.proof.hatgrid;

import org.jspecify.annotations.NullMarked;
