/** Dense linear algebra on plain arrays. */
@NullMarked
package dev.epsnet.manifolds.linalg;

import org.jspecify.annotations.NullMarked;
