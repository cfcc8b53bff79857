/** Keeps a fit's rows on the executors. The fit itself is the one that runs on a single machine. */
@NullMarked
package dev.epsnet.spark.fit;

import org.jspecify.annotations.NullMarked;
