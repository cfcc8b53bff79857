/** The implementation of a model, and its file. */
@NullMarked
package dev.epsnet.runtime.internal.model;

import org.jspecify.annotations.NullMarked;
