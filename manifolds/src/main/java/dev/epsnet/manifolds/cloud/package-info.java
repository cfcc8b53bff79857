/** Geometry of a finite set of points. */
@NullMarked
package dev.epsnet.manifolds.cloud;

import org.jspecify.annotations.NullMarked;
