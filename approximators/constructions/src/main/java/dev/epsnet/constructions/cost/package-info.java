/** Estimates of size, by which a construction compares its candidates. */
@NullMarked
package dev.epsnet.constructions.cost;

import org.jspecify.annotations.NullMarked;
