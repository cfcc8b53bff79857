/** Bounds the difference between formulas with conditions and the continuous ones that stand in for them. */
@NullMarked
package dev.epsnet.proof.ramps;

import org.jspecify.annotations.NullMarked;
