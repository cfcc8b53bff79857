/** Makes models from data. */
@NullMarked
package dev.epsnet.runtime.fit;

import org.jspecify.annotations.NullMarked;
