/** The network of Chen, Jiang, Liao and Zhao (2019) for functions on a manifold. */
@NullMarked
package dev.epsnet.constructions.papers.atlas;

import org.jspecify.annotations.NullMarked;
