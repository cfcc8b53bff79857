/** The {@code deep-relu} backbone. Gadgets turn a circuit into a graph of neurons whose edges may skip layers, and layering then removes the skips. */
@NullMarked
package dev.epsnet.backbones.deeprelu;

import org.jspecify.annotations.NullMarked;
