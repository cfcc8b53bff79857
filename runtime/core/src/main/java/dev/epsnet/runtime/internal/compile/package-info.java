/** The pipeline from a problem to a certified model. */
@NullMarked
package dev.epsnet.runtime.internal.compile;

import org.jspecify.annotations.NullMarked;
