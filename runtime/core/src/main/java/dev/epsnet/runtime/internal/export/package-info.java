/** Hands models to exporters, and writes their files. */
@NullMarked
package dev.epsnet.runtime.internal.export;

import org.jspecify.annotations.NullMarked;
