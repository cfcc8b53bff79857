/** The command line. It holds no mathematics. */
@NullMarked
package dev.epsnet.cli;

import org.jspecify.annotations.NullMarked;
