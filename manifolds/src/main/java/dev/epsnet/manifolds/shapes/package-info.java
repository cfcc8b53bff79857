/** The built-in manifolds. */
@NullMarked
package dev.epsnet.manifolds.shapes;

import org.jspecify.annotations.NullMarked;
