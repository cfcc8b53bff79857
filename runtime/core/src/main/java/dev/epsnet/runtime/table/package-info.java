/** Reads a table as a data set. */
@NullMarked
package dev.epsnet.runtime.table;

import org.jspecify.annotations.NullMarked;
