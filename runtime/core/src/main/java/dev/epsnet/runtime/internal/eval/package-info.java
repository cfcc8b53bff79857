/** Runs circuits quickly, and networks literally. */
@NullMarked
package dev.epsnet.runtime.internal.eval;

import org.jspecify.annotations.NullMarked;
