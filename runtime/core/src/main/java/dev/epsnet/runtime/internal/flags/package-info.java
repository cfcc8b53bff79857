/** The flags that the command line and the Spark job share. Only they bring picocli, which core does not need. */
@NullMarked
package dev.epsnet.runtime.internal.flags;

import org.jspecify.annotations.NullMarked;
