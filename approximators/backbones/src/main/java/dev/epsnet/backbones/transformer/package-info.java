/** What the transformers share: exact products, and the count of a network of tokens. */
@NullMarked
package dev.epsnet.backbones.transformer;

import org.jspecify.annotations.NullMarked;
