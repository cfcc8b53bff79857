/** Tables of numbers, read and written a batch at a time. */
@NullMarked
package dev.epsnet.runtime.internal.table;

import org.jspecify.annotations.NullMarked;
