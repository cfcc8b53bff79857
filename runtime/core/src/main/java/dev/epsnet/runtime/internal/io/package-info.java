/** Files in general: JSON, writing whole or not at all, and errors that name the file. */
@NullMarked
package dev.epsnet.runtime.internal.io;

import org.jspecify.annotations.NullMarked;
