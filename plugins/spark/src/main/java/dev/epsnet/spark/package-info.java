/** Spark ML's view of epsnet: an estimator that fits, and a model that predicts. */
@NullMarked
package dev.epsnet.spark;

import org.jspecify.annotations.NullMarked;
