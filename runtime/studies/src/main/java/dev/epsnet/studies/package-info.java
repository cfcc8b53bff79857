/** The papers' experiments, as numbers. */
@NullMarked
package dev.epsnet.studies;

import org.jspecify.annotations.NullMarked;
