/** The network of Chen, Jiang, Liao and Zhao (2019) for functions on a manifold. */
@NullMarked
package dev.epsnet.approximators.tayloratlas;

import org.jspecify.annotations.NullMarked;
