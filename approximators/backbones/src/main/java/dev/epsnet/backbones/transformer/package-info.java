/** What the transformers share: circuits with their gates written out, and the count of a network of tokens. */
@NullMarked
package dev.epsnet.backbones.transformer;

import org.jspecify.annotations.NullMarked;
