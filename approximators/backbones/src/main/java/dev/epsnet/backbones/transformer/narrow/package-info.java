/** The transformer after Shen, Havrilla, Lai, Cloninger and Liao (2025), with five rows to a token. */
@NullMarked
package dev.epsnet.backbones.transformer.narrow;

import org.jspecify.annotations.NullMarked;
