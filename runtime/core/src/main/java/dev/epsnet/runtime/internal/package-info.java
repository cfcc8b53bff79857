/** What lies behind the embedded API. Anything in or under this package may change in any release. */
@NullMarked
package dev.epsnet.runtime.internal;

import org.jspecify.annotations.NullMarked;
