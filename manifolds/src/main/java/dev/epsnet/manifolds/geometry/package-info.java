/** What can be worked out for any manifold from the formulas of its pieces. */
@NullMarked
package dev.epsnet.manifolds.geometry;

import org.jspecify.annotations.NullMarked;
