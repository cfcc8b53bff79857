/** The job for spark-submit. */
@NullMarked
package dev.epsnet.spark.job;

import org.jspecify.annotations.NullMarked;
