/** Makes models from data. */
@NullMarked
package dev.epsnet.runtime.internal.fit;

import org.jspecify.annotations.NullMarked;
