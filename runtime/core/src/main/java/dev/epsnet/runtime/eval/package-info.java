/** Runs circuits quickly, and networks literally. */
@NullMarked
package dev.epsnet.runtime.eval;

import org.jspecify.annotations.NullMarked;
