/** The built-in activations. */
@NullMarked
package dev.epsnet.activations;

import org.jspecify.annotations.NullMarked;
