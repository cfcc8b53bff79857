/** The practical transformer, which fetches a patch by attention and multiplies exactly. */
@NullMarked
package dev.epsnet.approximators.transformer;

import org.jspecify.annotations.NullMarked;
