/** The network of Yarotsky's theorem for Sobolev balls. */
@NullMarked
package dev.epsnet.approximators.taylorgrid;

import org.jspecify.annotations.NullMarked;
