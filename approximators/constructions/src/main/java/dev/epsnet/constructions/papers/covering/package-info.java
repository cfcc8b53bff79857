/** Coverings: points that leave no place on a manifold far from one of them. */
@NullMarked
package dev.epsnet.constructions.papers.covering;

import org.jspecify.annotations.NullMarked;
