/** Moves models and stages between the driver, the executors and Hadoop's file systems. */
@NullMarked
package dev.epsnet.spark.io;

import org.jspecify.annotations.NullMarked;
