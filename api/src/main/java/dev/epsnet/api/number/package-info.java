/** Arithmetic that accounts for its own rounding. */
@NullMarked
package dev.epsnet.api.number;

import org.jspecify.annotations.NullMarked;
