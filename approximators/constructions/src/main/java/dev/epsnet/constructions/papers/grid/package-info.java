/** The network of Yarotsky's theorem for Sobolev balls. */
@NullMarked
package dev.epsnet.constructions.papers.grid;

import org.jspecify.annotations.NullMarked;
