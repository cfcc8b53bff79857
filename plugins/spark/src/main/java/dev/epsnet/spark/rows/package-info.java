/** Turns the rows of a DataFrame into numbers. */
@NullMarked
package dev.epsnet.spark.rows;

import org.jspecify.annotations.NullMarked;
