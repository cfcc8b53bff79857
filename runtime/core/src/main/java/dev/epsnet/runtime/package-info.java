/** The embedded API. Start at {@link dev.epsnet.runtime.Epsnet}. */
@NullMarked
package dev.epsnet.runtime;

import org.jspecify.annotations.NullMarked;
