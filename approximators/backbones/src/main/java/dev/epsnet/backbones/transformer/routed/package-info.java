/** The practical transformer, which fetches a patch by attention and multiplies exactly. */
@NullMarked
package dev.epsnet.backbones.transformer.routed;

import org.jspecify.annotations.NullMarked;
